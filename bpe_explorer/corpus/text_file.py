"""Uploaded files as one text."""

import re
import string
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
_NOT_LETTERS = (string.digits + string.punctuation + string.whitespace).encode()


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
        texts = [(name, self._decoded(name, zlib.decompress(data))) for name, data in self.files]
        if self.field != WHOLE_FILE and any(_ending(name) in READERS for name, _ in texts):
            parts = self._field_of(texts)
        else:
            parts = [text for _, text in texts]
        text = "\n".join(parts)
        if not text.strip():
            raise InputError(f"{self.name} is empty, so nothing was changed.")
        origin = [self.name]
        if self.field not in (None, WHOLE_FILE):
            origin.append(f"field “{field_title(self.field)}”")
        if len(parts) < len(texts):
            origin.append(
                f"leaving out {counted(len(texts) - len(parts), 'file')} without that field"
            )
        if self.sample:
            origin.append(f"read as {ENCODING_CHOICES[self.sample[1]]}")
        return Corpus(text, ", ".join(origin))

    def _decoded(self, name: str, data: bytes) -> str:
        with _naming(name):
            if _ending(name) in _DOCUMENTS:
                raise InputError("This is a formatted document. Copy its text and paste it.")
            if _ending(name) in _SPREADSHEETS:
                raise InputError("This is a spreadsheet's own file. Save it as CSV.")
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

    def _field_of(self, texts: list[tuple[str, str]]) -> list[str]:
        """Return the field's text in each data file that has it, and the other files whole."""
        self.fields = [WHOLE_FILE]  # which can be chosen even if a file is refused
        tables: dict[int, Fields] = {}
        letters: Counter[str] = Counter()  # so that ids and dates do not outweigh short messages
        for at, (name, text) in enumerate(texts):
            if read_fields := READERS.get(_ending(name)):
                with _naming(name):
                    tables[at] = read_fields(text)
                for field, cells in tables[at].items():
                    data = "".join(cells).encode(errors="replace")
                    letters[field] += len(data.translate(None, _NOT_LETTERS))
        if not letters:
            raise InputError(f"There is no field with text in {self.name}.")
        self.fields[:0] = [field for field, _ in letters.most_common(MOST_FIELDS)]
        if self.field is None or self.field not in letters:
            self.field = self.fields[0]
        return [
            with_lf_line_ends("\n".join(filter(None, tables[at][self.field])))
            if at in tables
            else text
            for at, (_, text) in enumerate(texts)
            if at not in tables or self.field in tables[at]
        ]


def field_title(field: str) -> str:
    """Shorten a field's name, which in a table without headings is a whole cell."""
    return " ".join(field.encode(errors="replace").decode().split())[:40] or "no name"


def _ending(name: str) -> str:
    return PurePath(name).suffix.lower()


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Say which file a refusal is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _telling_line(text: str) -> str:
    """Return the text around the first bad byte, or else the first letter or sign outside ASCII."""
    signs = ("\ufffd", r"[^\W\0-\x7f]", r"[^\0-\x7f]")
    at = next((found.start() for sign in signs if (found := re.search(sign, text))), 0)
    start = max(text.rfind("\n", 0, at) + 1, at - 30)
    return text[start : start + 100].partition("\n")[0]
