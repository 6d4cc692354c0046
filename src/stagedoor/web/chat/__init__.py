"""The fans' chat page."""
