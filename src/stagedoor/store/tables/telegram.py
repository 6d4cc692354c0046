"""Tables for telegram."""
