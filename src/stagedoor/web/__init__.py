"""The HTTP API, the fans' chat page and the console."""
