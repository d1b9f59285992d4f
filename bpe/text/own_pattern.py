"""Splitting by a regular expression that a user wrote, which may be wrong in three ways."""

import math

import regex

from bpe.errors import InputError

LONGEST = 2000  # characters
MOST_REPEATS = 100_000


def check_pattern(pattern: str) -> None:
    """Refuse what is no regular expression, or would fill the memory before any time limit."""
    if not 0 < len(pattern) <= LONGEST:
        raise InputError(f"A pattern needs 1 to {LONGEST:,} characters, not {len(pattern):,}.")
    # Compiling writes out each `{n}`, and nested ones multiply.
    counts = regex.findall(r"\{([0-9]+)", regex.sub(r"\s", "", pattern))
    if math.prod(int(count) or 1 for count in counts) > MOST_REPEATS:
        raise InputError("This pattern's counts, as in {1000}, are too large. Use + or *.")
    if regex.search(r"\(\?(?:R|[+-]?[0-9]|&|P[>&])|\\g<", pattern):
        raise InputError("This pattern calls itself or one of its groups. Write the group out.")
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise InputError(f"This pattern is not a regular expression: {error}.") from None


def seconds_allowed(text: str) -> float:
    """Several times what the published patterns need."""
    return 1 + len(text) / 1_000_000


def too_slow() -> InputError:
    return InputError(
        "The split pattern runs too long on this text, and was stopped. "
        "The usual cause is a repeat inside a repeat, as in (a+)+."
    )


def drops(lost: str) -> InputError:
    return InputError(
        f"The split pattern drops text: nothing in it matches {lost[:20]!r}. "
        r"To keep whatever is left over, end it with |\s+|\S"
    )


def split_by(pattern: str, text: str, may_drop_whitespace: bool = False) -> list[str]:
    r"""The matches, which have to cover the text.

    >>> split_by(r"\d|\D+", "in 24")
    ['in ', '2', '4']
    """
    words, done = [], 0

    def check_skipped(skipped: str) -> None:
        if lost := skipped.strip() if may_drop_whitespace else skipped:
            raise drops(lost)

    try:
        for match in regex.finditer(pattern, text, timeout=seconds_allowed(text), concurrent=False):
            if match.start() > done:
                check_skipped(text[done : match.start()])
            words.append(match[0])
            done = match.end()
    except (TimeoutError, MemoryError):
        raise too_slow() from None
    check_skipped(text[done:])
    return list(filter(None, words))
