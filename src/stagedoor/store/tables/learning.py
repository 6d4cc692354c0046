"""Tables for learning."""
