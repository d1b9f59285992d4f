"""Ids as people copy them: from a notebook, a terminal, a table or a web page."""

import re
from collections.abc import Iterator
from itertools import groupby

import regex

from bpe.errors import InputError
from bpe_explorer.answers.literals import Block, Group, Value, blocks
from bpe_explorer.answers.markup import is_decoration
from bpe_explorer.answers.reading import Reading, Row, could_not_read, numbered_lines
from bpe_explorer.answers.tables import Header, are_indexed, read_header, without_borders

COLUMNS = ("Id",)
LARGEST_VOCABULARY = 250_002

_ID = r"-?[0-9]{1,18}"
_ID_KEYS = ("input_ids", "ids", "token_ids", "tokens")
_NO_IDS = r"(?i)mask|type|shape|size|len|count|num_|number of|total|offset|position|char|name|text"
_CODE = r"\s*(?:>>>|\.\.\.:|In ?\[[\d ]*\]:|#)"
# Around a printed array: its class, and its shape, length, type and device.
_WRAPPING = (
    r"(?:torch\.)?Size\(\[[\d, ]{0,40}\]\)|shape=\([\d, ]{0,40}\)|"
    r"(?:dtype|device)=['\"]?[\w.:]{1,30}['\"]?|"
    r"\(\d{1,9} (?:tokens?|ids?)\)|(?<=[\d,] )and(?= \d)|"
    r"<?tf\.Tensor:?|numpy=|\b(?:np\.|torch\.)?(?:[aA]rray|tensor|u?int\d{1,2})(?=\()|(?<=\))>"
)


def read_ids(text: str, vocab_size: int = LARGEST_VOCABULARY) -> Reading:
    r"""`vocab_size` settles whether `257,259` could be one id with a thousands separator.

    >>> ids_in(read_ids("Out[3]: tensor([[15496, 995]])").rows)
    [15496, 995]
    """
    reading = _read_all(numbered_lines(text.replace("−", "-")), vocab_size)
    _doubt_strays(reading)
    return reading


def _doubt_strays(reading: Reading) -> None:
    """Beside a list, a lone number or a shape is no id, and nor is a mask. The reader is asked."""
    lines = [list(rows) for _, rows in groupby(reading.rows, lambda row: row.line)]
    has_list = any(re.search(r"\[ *-?\d[^\]]", rows[0].written) for rows in lines)
    reading.rows, is_open, above = [], False, list[str]()
    for rows in lines:
        written, cells = rows[0].written, [cell for row in rows for cell in row.cells]
        is_stray = has_list and not is_open and not re.search(r"\[|\w\(", written)
        both = cells if "], [" in written else above + cells
        half, above = len(both) // 2, cells
        has_mask = "[" in written and half > 1 and {*both[half:]} == {"1"} != {*both}
        if is_stray or has_mask or re.match(r"\[\d+\] +[\d\[]", written):
            rows = [Row(rows[0].line, written)]
        is_open = (is_open or "[" in written) and not re.search(r"\][^\[,]*$", written)
        reading.rows += rows


def _read_all(lines: list[tuple[int, str]], vocab_size: int) -> Reading:
    reading = Reading(COLUMNS)
    has_output = any(re.search(r"\d", line) for _, line in lines if not re.match(_CODE, line))
    is_series = any(re.search(r"dtype: \w", line) for _, line in lines)
    with_digits = [line for _, line in lines if re.search(r"\d", line)]
    if not is_series and len(with_digits) > 1 and are_indexed(with_digits, r"\d++\s*"):
        is_series = True
        reading.notes.append("The first column counts the rows, so it is not read as ids.")
    header, heading = None, ""
    for block in blocks(lines):
        first, text = block.lines[0]
        if not text.strip():
            continue
        is_announced = _is_other_number(heading, text) and re.search(r"\d", text)
        heading = text if re.fullmatch(r"(?:[^\W\d]| ){1,24}:?", text.strip()) else ""
        if is_announced and not re.search(r"[:=]|\bids\b", text):
            reading.skip(first, text, "no ids")
            continue
        if isinstance(block.value, Group) and not header and _read_literal(block, reading):
            continue
        for number, written in block.lines:
            if is_decoration(written):
                continue
            if re.match(_CODE, written):
                if has_output or not (listed := regex.search(r"(?<!In ?)\[[-\d, ]++\]", written)):
                    reading.skip(number, written, "code")
                    continue
                written = listed[0]
            if header and (cells := header.read(written)):
                _read_line(number, cells["id"], vocab_size, reading)
            elif header := _header(written):
                reading.skip(number, written, "the table's header")
            else:
                line = re.sub(r"^\d+\s+(?=\S)", "", written) if is_series else written
                _read_line(number, line, vocab_size, reading)
    return reading


def ids_in(rows: list[Row]) -> list[int]:
    """The ids in a table, or a refusal that names the first row that holds none."""
    if not rows:
        raise InputError("There are no ids here. Write them like this: 257, 259")
    for row in rows:
        if not row.cells and re.search(r"\d,\d{3}\b", row.written):
            raise InputError(
                f"{could_not_read(row)} A comma there may part two ids or mark thousands. "
                "Put a space after it, or leave it out."
            )
        if not row.cells or not re.fullmatch(_ID, row.cells[0]):
            raise InputError(
                f"{could_not_read(row)} Ids are whole numbers, "
                "separated by commas, spaces or line breaks."
            )
    return [int(row.cells[0]) for row in rows]


def _is_other_number(label: str, text: str) -> bool:
    """Whether a label says that no ids follow. `Tokens: 2` counts them."""
    if re.search(r"(?i)(?<!type.)\bids\b|encoded", label):
        return False
    is_count = re.fullmatch(r"(?i)\W*tokens\W*", label) and text.strip(" ,;.").isdecimal()
    return bool(is_count or re.search(_NO_IDS, label))


def _header(line: str) -> Header | None:
    def role_of(name: str) -> str:
        return "id" if re.fullmatch(r"(?:token|input)?.?ids?", name) else ""

    return None if re.search(r"\d\d", line) else read_header(line, role_of, [{"id"}])


def _read_literal(block: Block, reading: Reading) -> bool:
    first, written = block.lines[0]
    if len(block.lines) == 1 and re.search(r"\d,\d{3}", written) and ", " in written:
        return False  # [15,496, 995]
    assert isinstance(block.value, Group)
    found = [] if _is_other_number(block.label, "") else list(_leaves(block.value, reading, first))
    if not any(isinstance(value, int | float) for _, value in found):
        if found and all(str(value).isdecimal() for _, value in found):
            return False
        reading.skip(first, written, "no ids")
    elif all(isinstance(value, int) for _, value in found):
        for line, value in found:
            reading.add(line, block.lines[line - first][1], str(value))
    else:
        reading.add(first, written)
    return True


def _leaves(group: Group, reading: Reading, line: int) -> Iterator[tuple[int, Value]]:
    items = list(zip(group.lines, group.items, strict=True))
    if group.keys is not None:
        name = next((key for key in _ID_KEYS if key in group.keys), None)
        if name is None and not any(isinstance(item, Group) for item in group.items):
            yield line, 0.5  # a dict of numbers, and no telling which are ids
        items = [item for key, item in zip(group.keys, items, strict=True) if key == name]
        for key, at in zip(group.keys, group.lines, strict=True):
            if name and key != name:
                reading.skip(at, str(key), f"not the {name}")
    for at, item in items:
        yield from _leaves(item, reading, at) if isinstance(item, Group) else [(at, item)]


def _read_line(number: int, written: str, vocab_size: int, reading: Reading) -> None:
    line = re.sub(
        r"^(?:(?:Out ?)?\[\d*\]:|\d+ (?:tokens|ids):|[-*•]\s|\d{1,4}[.)]\s+(?=\d+$))",
        "",
        without_borders(written),
    )
    line = re.sub(_WRAPPING, " ", line)
    # Each label, such as `Token IDs:` or `'attention_mask':`, rules until the next.
    parts = re.split(r"""(?<![\w'"])(['"]?[^\W\d_][\w .()'"-]{0,60}?[:=])""", line)
    found: list[str] = []
    for label, text in zip(["", *parts[1::2]], parts[::2], strict=True):
        if _is_other_number(label, text):
            continue
        text = re.sub(r"(?i)^\s*+(?:the )?(?:token |input.)?ids (?:are )?", "", text)
        numbers = _numbers(text.strip().removesuffix("."), vocab_size)
        if numbers is None and re.search(r"\d", text):
            return reading.add(number, written)
        found += numbers or []
    for each in found:
        reading.add(number, written, each)
    if not found and re.search(r"\w", line + written):
        reading.skip(number, written, "no ids")
    return None


def _numbers(text: str, vocab_size: int) -> list[str] | None:
    """None if there is anything else, or if a comma could be read in two ways."""
    items = [each.strip(",") for each in re.findall(r"""[^\s;，、|\[\](){}'"]+""", text)]
    items = [each for each in items if each]
    numbers = []
    for item in items:
        whole = item.replace(",", "")
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", item) and (int(whole) < vocab_size or ",0" in item):
            if len(items) == 1 and ",0" not in item:
                return None
            item = whole
        numbers += item.split(",")
    return numbers if all(re.fullmatch(_ID, each) for each in numbers) else None
