"""The ways to reach a fan. A channel sends, and hands what it receives to a handler."""
