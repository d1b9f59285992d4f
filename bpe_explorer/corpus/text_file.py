"""An uploaded file as a corpus."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from bpe.errors import InputError
from bpe.text.reading import decode_file
from bpe_explorer.corpus.corpus import Corpus

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "mac-roman": "Mac Roman",
    "iso8859-2": "ISO 8859-2 (Central European)",
    "iso8859-15": "ISO 8859-15 (Western)",
    "koi8-r": "KOI8-R (Russian)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jp": "EUC-JP (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "big5": "Big5 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}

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
