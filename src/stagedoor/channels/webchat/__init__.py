"""The web chat channel. Its page is in `web/chat`."""
