"""Files as people save them, read into domain values.

Each reader is a pure function that blocks. It returns everything or raises `InvalidInput`, naming the row or line and
the cause, or `TooLarge`.
"""

from stagedoor.operations.readers.catalogue import read_catalogue
from stagedoor.operations.readers.document import read_document, write_document
from stagedoor.operations.readers.knowledge import read_knowledge
from stagedoor.operations.readers.saved_replies import read_saved_replies
from stagedoor.operations.readers.telegram_export import MAX_EXPORT_BYTES, ExportedChat, read_telegram_export
from stagedoor.operations.readers.text import MAX_FILE_BYTES

__all__ = [
    "MAX_EXPORT_BYTES",
    "MAX_FILE_BYTES",
    "ExportedChat",
    "read_catalogue",
    "read_document",
    "read_knowledge",
    "read_saved_replies",
    "read_telegram_export",
    "write_document",
]
