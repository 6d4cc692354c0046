"""Turns a snapshot of one conversation into one decision. Knows no database, queue or channel."""
