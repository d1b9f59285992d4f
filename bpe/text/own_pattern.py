"""Splitting by a regular expression that a user wrote, which may be wrong in three ways."""

import math
import time
from collections.abc import Iterator

import regex

from bpe.errors import InputError

LONGEST = 2000  # characters
MOST_REPEATS = 100_000
STRETCH, SLOWEST_MATCH = 0.01, 1  # seconds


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
        _compiled(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise InputError(f"This pattern is not a regular expression: {error}.") from None


def _compiled(pattern: str) -> "regex.Pattern[str]":
    """Compile a pattern. One with `&&` or `--` between two classes is read as tiktoken reads it."""
    has_set_operation = regex.search(r"[\]}](?:&&|--)(?:\[|\\[pP])", pattern)
    return regex.compile(f"(?V1)(?-f){pattern}" if has_set_operation else pattern)


def seconds_allowed(text: str) -> float:
    """Return a time limit for splitting a text: several times what the published patterns need."""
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
    r"""Return the matches, which have to cover the text.

    >>> split_by(r"\d|\D+", "in 24")
    ['in ', '2', '4']
    """
    words, done = [], 0

    def check_skipped(skipped: str) -> None:
        if lost := skipped.strip() if may_drop_whitespace else skipped:
            raise drops(lost)

    for match in _matches(_compiled(pattern), text):
        if match.start() > done:
            check_skipped(text[done : match.start()])
        words.append(match[0])
        done = match.end()
    check_skipped(text[done:])
    return list(filter(None, words))


def _matches(pattern: "regex.Pattern[str]", text: str) -> Iterator["regex.Match[str]"]:
    """Yield the matches, and stop a pattern that takes too much of this thread's own time.

    The library's time limit counts the work of all threads. So it only ends a short stretch here.
    """
    at, deadline, stuck_since = 0, time.thread_time() + seconds_allowed(text), math.inf
    while time.thread_time() < min(deadline, stuck_since + SLOWEST_MATCH):
        # Holding the interpreter lock is faster for short matches. A slow one has to let go.
        is_stuck, began = stuck_since < math.inf, time.thread_time()
        seconds = SLOWEST_MATCH if is_stuck else STRETCH
        stuck_since = min(stuck_since, began)
        try:
            for match in pattern.finditer(text, at, timeout=seconds, concurrent=is_stuck):
                yield match
                if match.end() > at:
                    at, stuck_since = match.end(), math.inf
                    if is_stuck:
                        break
            else:
                return
        except TimeoutError:
            continue
        except MemoryError:
            break
    raise too_slow()
