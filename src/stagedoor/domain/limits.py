"""The sizes past which input is refused."""

MAX_MESSAGE_CHARACTERS = 10_000
MAX_HISTORY_ITEMS = 5_000
MAX_PAGE_ITEMS = 1_000

MAX_REQUEST_BYTES = 1_000_000
"""For any request that has no limit of its own."""
MAX_MESSAGE_BYTES = 10_000_000
"""A message may carry a voice note, in Base64."""
MAX_HISTORY_BYTES = 20_000_000
MAX_DOCUMENT_BYTES = 20_000_000

REQUESTS_PER_MINUTE = 30_000
WRONG_KEYS_PER_MINUTE = 120
