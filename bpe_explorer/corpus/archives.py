"""The files inside an upload, which may be packed with ZIP or gzip."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO

from bpe.errors import InputError
from bpe_explorer.server.limits import MB

MOST_FILES = 1_000

File = tuple[str, bytes]  # with its name


def unpacked(uploads: Iterable[File], most_bytes: int) -> list[File]:
    """Return the files, and read no more of them than the limit allows."""
    files: list[File] = []
    bytes_left = most_bytes
    for upload, packed in uploads:
        try:
            for name, stream in _members(upload, packed):
                is_gzip = name.lower().endswith(".gz")
                data = (gzip.open(stream) if is_gzip else stream).read(bytes_left + 1)  # noqa: SIM115
                files.append((name[: -len(".gz")] if is_gzip else name, data))
                bytes_left -= len(data)
                if bytes_left < 0 or len(files) > MOST_FILES:
                    limit = f"{most_bytes // MB} MB" if bytes_left < 0 else f"{MOST_FILES:,} files"
                    raise InputError(
                        f"The app takes {limit} in all, once unpacked, and {name} goes past that. "
                        "Use a part of the text."
                    )
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            raise InputError(
                f"{upload} cannot be unpacked. It may be damaged or have a password. "
                "Unpack it yourself, and upload the files."
            ) from None
    return files


def _members(name: str, data: bytes) -> Iterator[tuple[str, IO[bytes]]]:
    if not name.lower().endswith(".zip"):
        yield name, io.BytesIO(data)
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    for member in archive.infolist():
        # Python unpacks the other methods in one go, however large the result.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        is_hidden = member.filename.rpartition("/")[2].startswith(".")  # macOS adds such files
        if member.file_size and not is_hidden:
            yield member.filename, archive.open(member)
