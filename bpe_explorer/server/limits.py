"""What the app takes on, so that one visitor cannot exhaust a small shared host."""

from bpe.errors import InputError
from bpe.settings import Settings
from bpe.text.reading import utf8
from bpe.text.split import count_words

MB = 1_000_000
PROCESS_BYTES = 470 * MB  # past this, results are dropped, which leaves room for work in progress
RESULT_BYTES = 150 * MB  # for all trainings and other results together
LEAST_RESULT_BYTES = 50 * MB  # that they keep, however large the process is
MODEL_BYTES = 280 * MB  # for all models together
WORKING_BYTES = 120 * MB  # beside those, for reading a model
LARGEST_MODEL_BYTES = 450 * MB  # while it is being read
DISK_BYTES = 400 * MB  # for uploads and downloads
SHORT_TEXT_BYTES = 60_000  # work on less takes no time to speak of
LARGE_TEXT_BYTES = 1_200_000  # more than most books
CORPUS_BYTES = 5 * MB
BASE_SYMBOLS = 1_500_000
MERGES = 50_000
SPELLED_BYTES = 20 * MB
PUBLISHED_TEXT_BYTES = 2 * MB  # on more, `tokenizers` takes too much memory
MARKER_LENGTH = 20
SETTING_LENGTH = 500
TRIAL_TEXT_BYTES = 200_000  # text to encode or to measure on

SPELLING_STOP = (
    f"the tokens would spell more than {SPELLED_BYTES // MB} MB in all, the app's limit. "
    "Where a long passage repeats, one token grows at every merge: split it into words instead."
)


def too_large(finding: str) -> InputError:
    return InputError(
        f"{finding}, and the app takes {CORPUS_BYTES // MB} MB ({CORPUS_BYTES:,} bytes). "
        "Use a part of it, or the bpe library, which has no limit."
    )


def check_size(size: int) -> None:
    if size > CORPUS_BYTES:
        raise too_large(f"That corpus is {size:,} bytes")


def check_training(corpus: str, settings: Settings) -> None:
    """Refuse what is past a limit."""
    size = len(utf8(corpus))
    check_size(size)
    check_settings(settings, settings.max_merges)
    # Neither markers nor lowercasing can more than double it. A pattern must be tried anyway.
    if size * 2 < BASE_SYMBOLS and not settings.pattern:
        return
    distinct = count_words(corpus, settings)
    joined = "".join(distinct)
    symbols = len(joined.encode() if settings.base == "bytes" else joined)
    symbols += len(distinct) if settings.end_of_word else 0
    if symbols > BASE_SYMBOLS:
        raise InputError(
            f"The distinct words of that corpus hold {symbols:,} base symbols, and the app takes "
            f"{BASE_SYMBOLS:,}. Use less text, or a split that cuts it into shorter words."
        )


def check_trial_text(text: str) -> None:
    check_trial_size(len(utf8(text)))


def check_trial_size(size: int) -> None:
    if size > TRIAL_TEXT_BYTES:
        raise InputError(
            f"That text is {size:,} bytes, and this box takes {TRIAL_TEXT_BYTES:,}. "
            "Use a part of it."
        )


def check_settings(settings: Settings, merges: int) -> None:
    if merges > MERGES:
        raise InputError(
            f"That is {merges:,} merges, and the app takes {MERGES:,}. "
            "Use fewer, or the bpe library, which has no limit."
        )
    if len(settings.end_of_word) > MARKER_LENGTH:
        raise InputError(f"Keep the end-of-word marker to {MARKER_LENGTH} characters.")
    if len("".join(settings.special_tokens) + (settings.pattern or "")) > SETTING_LENGTH:
        raise InputError(
            f"Keep the special tokens and the pattern to {SETTING_LENGTH} characters in all."
        )
    if settings.min_count > CORPUS_BYTES:
        raise InputError(f"No pair can occur more than {CORPUS_BYTES:,} times: lower the minimum.")
