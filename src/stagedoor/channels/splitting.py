"""Cuts a long text to a channel's limit."""

import re

_BREAKS = (r"\n\s*\n", r"\n", r"(?<=[.!?…])\s", r"\s")


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split_text(text: str, limit: int) -> list[str]:
    """Pieces of at most `limit` UTF-16 units, cut at the widest break that leaves a piece at least half full."""
    pieces = []
    while utf16_length(text) > limit:
        head = text.encode("utf-16-le", "surrogatepass")[: limit * 2].decode("utf-16-le", "ignore")
        cuts = (match.end() for pattern in _BREAKS for match in reversed(list(re.finditer(pattern, head))))
        cut = next((cut for cut in cuts if cut > len(head) // 2), len(head))
        pieces.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [piece for piece in (*pieces, text) if piece.strip()]
