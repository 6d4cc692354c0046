"""The webhook channel: each outgoing message is POSTed to the creator's own program."""
