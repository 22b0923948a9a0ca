"""Photos and documents."""

import io
import itertools
import weakref
from dataclasses import dataclass, field
from typing import Literal

from PIL import Image

from .errors import Json, bad_request

FileKind = Literal["photo", "document"]

MAX_PHOTO_BYTES = 10 * 2**20
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20


@dataclass(frozen=True)
class Upload:
    """A file part of a multipart request."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, eq=False)
class File:
    """Two uploads of the same bytes are two files, as they are to Telegram."""

    id: str
    kind: FileKind
    name: str
    data: bytes = field(repr=False)
    width: int = 0
    height: int = 0

    def to_json(self) -> Json:
        common = {"file_id": self.id, "file_unique_id": f"u{self.id}", "file_size": len(self.data)}
        if self.kind == "photo":
            return {"photo": [{**common, "width": self.width, "height": self.height}]}
        return {"document": {**common, "file_name": self.name}}


class Files:
    """A file lives as long as a message or the history holds it, so long runs stay small."""

    def __init__(self) -> None:
        self._by_id: weakref.WeakValueDictionary[str, File] = weakref.WeakValueDictionary()
        self._serial = itertools.count(1)

    def get(self, file_id: str) -> File | None:
        return self._by_id.get(file_id)

    def resolve(self, kind: FileKind, source: Upload | str) -> File:
        if isinstance(source, str):
            known = self.get(source)
            if known is None or known.kind != kind:
                raise bad_request("wrong file identifier/HTTP URL specified")
            return known
        if not source.data:
            raise bad_request("file must be non-empty")
        size = _photo_size(source.data) if kind == "photo" else (0, 0)
        file = File(f"{kind}{next(self._serial)}", kind, source.name, source.data, *size)
        self._by_id[file.id] = file
        return file


def _photo_size(data: bytes) -> tuple[int, int]:
    if len(data) > MAX_PHOTO_BYTES:
        raise bad_request(f"file of size {len(data)} bytes is too big for a photo")
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG")) as image:
            size = image.size
    except Image.DecompressionBombError:
        raise bad_request("PHOTO_INVALID_DIMENSIONS") from None
    except OSError:
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if sum(size) > MAX_PHOTO_SIDES or max(size) > MAX_PHOTO_RATIO * min(size):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return size
