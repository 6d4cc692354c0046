"""The console's settings, guide, playground and dashboard."""
