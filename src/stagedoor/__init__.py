"""A self-hosted AI assistant for a creator's direct messages.

The public interface is the command, the HTTP API and the creator document. The Python modules are internal.
"""
