"""Search over a creator's knowledge and one fan's past."""
