"""Plain types, the creator document, errors and the rules of a conversation. No I/O."""
