"""Tables for accounts."""
