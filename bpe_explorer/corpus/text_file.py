"""Uploaded files as one text."""

import re
import string
import zlib
from collections import Counter
from contextlib import suppress
from itertools import chain
from pathlib import PurePath

from bpe.errors import InputError
from bpe.text.reading import ENCODINGS, EncodingError, decode_file, with_lf_line_ends
from bpe_explorer.corpus.archives import File, unpacked
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.data_files import MOST_FIELDS, READERS, Fields
from bpe_explorer.tokens.wording import counted

MENDED = "mended"
ENCODING_CHOICES = {MENDED: "UTF-8, with bad bytes replaced"} | ENCODINGS
WHOLE_FILE = "The whole file, as it is written"

_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".pptx"}
_SPREADSHEETS = {".xls", ".xlsx", ".ods", ".numbers"}
_SIGNS = (string.digits + string.punctuation + string.whitespace).encode()


class Upload:
    """The files of one upload, and how they are read. What is not chosen is found by reading."""

    def __init__(self, files: list[File], most_bytes: int, field: str | None = None) -> None:
        # They rest compressed, since they stay for as long as the visitor may choose again.
        self.files = [(name, zlib.compress(data, 1)) for name, data in unpacked(files, most_bytes)]
        self.name = files[0][0] if len(files) == 1 else f"{len(self.files):,} files"
        self.encoding: str | None = None  # chosen for the files that are not in UTF-8
        self.field = field
        self.fields: list[str] = []  # to choose from, with the most text first
        self.has_other_encoding = False
        self.sample: tuple[str, str, str] | None = None  # a file, its encoding and a line of it

    def read(self) -> Corpus:
        self.sample = None
        contents = [self._content(name, zlib.decompress(data)) for name, data in self.files]
        origin, field = [self.name], ""
        if tables := [each for each in contents if isinstance(each, dict)]:
            field = self._choose_field(tables)
            origin.append(f"field “{field_title(field)}”")
        if lacking := sum(field not in table for table in tables):
            origin.append(f"leaving out {counted(lacking, 'file')} without that field")
        if self.sample:
            origin.append(f"read as {ENCODING_CHOICES[self.sample[1]]}")
        texts = ([each] if isinstance(each, str) else each.get(field, []) for each in contents)
        text = with_lf_line_ends("\n".join(filter(None, chain.from_iterable(texts))))
        if not text.strip():
            raise InputError(f"{self.name} is empty, so nothing was changed.")
        return Corpus(text, ", ".join(origin))

    def _content(self, name: str, data: bytes) -> str | Fields:
        ending = PurePath(name).suffix.lower()
        try:
            if ending in _DOCUMENTS:
                raise InputError("This is a formatted document. Copy its text and paste it.")
            if ending in _SPREADSHEETS:
                raise InputError("This is a spreadsheet's own file. Save it as CSV.")
            text = self._decoded(name, data)
            if ending not in READERS or self.field == WHOLE_FILE:
                return text
            self.fields = [WHOLE_FILE]  # which can be chosen even if the file is refused
            return READERS[ending](text)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None

    def _decoded(self, name: str, data: bytes) -> str:
        encoding = None
        with suppress(EncodingError):
            text, encoding = decode_file(data)
        if encoding == "utf-8":
            return text
        self.has_other_encoding = True
        if self.encoding == MENDED:
            text = decode_file(data, "utf-8", "replace").text
        elif self.encoding or not encoding:
            text = decode_file(data, self.encoding).text
        self.sample = self.sample or (name, str(self.encoding or encoding), _telling_line(text))
        return text

    def _choose_field(self, tables: list[Fields]) -> str:
        """Rank the fields by their letters, so that ids and dates do not outweigh messages."""
        letters: Counter[str] = Counter()
        for field, cells in chain.from_iterable(table.items() for table in tables):
            letters[field] += len("".join(cells).encode(errors="replace").translate(None, _SIGNS))
        if not letters:
            raise InputError(f"There is no field with text in {self.name}.")
        self.fields = [*(field for field, _ in letters.most_common(MOST_FIELDS)), WHOLE_FILE]
        if self.field is None or self.field not in letters:
            self.field = self.fields[0]
        return self.field


def field_title(field: str) -> str:
    """Shorten a field's name, which in a table without headings is a whole cell."""
    return " ".join(field.encode(errors="replace").decode().split())[:40] or "no name"


def _telling_line(text: str) -> str:
    """Return the text around the first bad byte, or else the first letter or sign outside ASCII."""
    signs = ("\ufffd", r"[^\W\0-\x7f]", r"[^\0-\x7f]")
    at = next((found.start() for sign in signs if (found := re.search(sign, text))), 0)
    start = max(text.rfind("\n", 0, at) + 1, at - 30)
    return text[start : start + 100].partition("\n")[0]
