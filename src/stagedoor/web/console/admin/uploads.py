"""Reading a file that a form sent."""

from starlette.datastructures import UploadFile

from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase


def is_file(sent: object) -> bool:
    """Browsers send a nameless part for a file control that was left empty."""
    return isinstance(sent, UploadFile) and bool(sent.filename)


async def read_upload(sent: object, limit: int) -> tuple[bytes, str]:
    """The content and the name. Errors are at the field `upload`."""
    if not (isinstance(sent, UploadFile) and sent.filename):
        raise InvalidInput.at("upload", Phrase("Choose a file first."))
    content = await sent.read(limit + 1)
    if len(content) > limit:
        raise InvalidInput.at("upload", Phrase("This file is over {limit} MB.", limit=limit // 1_000_000))
    return content, sent.filename
