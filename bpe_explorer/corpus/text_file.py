"""An uploaded file as a corpus."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from bpe.errors import InputError
from bpe.text.reading import ENCODINGS, decode_file
from bpe_explorer.corpus.corpus import Corpus

_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".xlsx", ".pptx"}
_IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp", ".tif", ".tiff"}


@dataclass
class TextFile:
    name: str
    data: bytes
    encoding: str | None = None  # that it was last read in
    sample: str = ""  # a line that shows whether that was right

    def __post_init__(self) -> None:
        suffix = PurePath(self.name).suffix.lower()
        if suffix in _DOCUMENTS:
            raise InputError(
                f"{self.name} is a formatted document, not plain text. "
                "Copy its text and paste it, or save it as a .txt file."
            )
        if suffix in _IMAGES:
            raise InputError(f"{self.name} is an image. Paste the text, or upload a .txt file.")

    @property
    def encoding_name(self) -> str:
        return ENCODINGS.get(self.encoding or "", str(self.encoding))

    def read(self, encoding: str | None = None) -> Corpus:
        text, self.encoding = decode_file(self.data, encoding)
        self.sample = _telling_line(text)
        is_sure = self.encoding == "utf-8"
        return Corpus(text, self.name if is_sure else f"{self.name}, read as {self.encoding_name}")


def _telling_line(text: str) -> str:
    """Return the text around the first letter outside ASCII, or failing that the first sign."""
    found = re.search(r"[^\W\0-\x7f]", text) or re.search(r"[^\0-\x7f]", text)
    at = found.start() if found else 0
    start = max(text.rfind("\n", 0, at) + 1, at - 30)
    return text[start : start + 100].partition("\n")[0]
