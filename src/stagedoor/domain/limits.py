"""The sizes past which input is refused."""

MAX_MESSAGE_CHARACTERS = 10_000
MAX_HISTORY_ITEMS = 5_000
MAX_PAGE_ITEMS = 1_000
