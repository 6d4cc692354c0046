"""Acts on messages and on the engine's decisions: inbox, reply, follow-up, outbox, upkeep."""
