"""The screen on what comes in, the guards on what goes out, and the fixed notices."""
