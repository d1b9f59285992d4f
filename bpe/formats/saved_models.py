"""Each model's part of our saved form, and the checks that a file holds a possible one."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from bpe.errors import InputError
from bpe.formats.byte_level import GPT2_BYTE_ORDER, from_visible, to_visible
from bpe.formats.ranked_bpe import can_fire
from bpe.merging.model import BPE
from bpe.merging.tokenizer import BPETokenizer
from bpe.merging.vocabulary import SpelledSize
from bpe.model import Merge, Model
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet
from bpe.text.reading import utf8
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import WordPiece

T = TypeVar("T")
Saved = Mapping[str, Any]
LogProb = Annotated[float, msgspec.Meta(gt=-1e9, le=0)]


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise InputError(f"This saved tokenizer is inconsistent: {fault}. Save it again.")


def write(model: Model) -> dict[str, object] | None:
    """Return a model's part of the file, unless its base symbols are numbered in another way."""
    if not isinstance(model, BPE):
        content: dict[str, object] = {
            "vocabulary": list(map(to_visible, model.vocabulary)),
            "unknown_id": model.unknown_id,
        }
    elif isinstance(model.alphabet, Alphabet) and model.alphabet.units != GPT2_BYTE_ORDER:
        units = model.alphabet.units
        content = {"characters": units if isinstance(units, str) else None}
    else:
        return None
    if model.log_probs:
        return content | {"log_probs": list(model.log_probs)}
    return content | {"merges": [[left, right, count] for left, right, _, count in model.merges]}


def read_bpe(saved: Saved, settings: Settings, max_spelled: int | None) -> BPETokenizer:
    alphabet = _alphabet(saved.get("characters"), settings)
    merges = _merges(saved.get("merges"), len(alphabet), set(alphabet.word_ends))
    require(len(merges) <= settings.max_merges, "it has more merges than max_merges")
    spelled = SpelledSize(alphabet)
    if max_spelled and any(spelled.add(*merge[:2]) > max_spelled for merge in merges):
        raise InputError(f"Its tokens spell more than the limit of {max_spelled:,} bytes.")
    tokenizer = BPETokenizer(settings, alphabet, merges)
    halves = {token: pair for pair, token in tokenizer.model.rules.items()}
    for number, merge in enumerate(merges, start=1):
        fires = can_fire(*merge[:3], tokenizer.model.rules, halves)
        require(fires, f"earlier merges leave merge {number} nothing to join")
    return tokenizer


def read_wordpiece(saved: Saved, settings: Settings) -> WordPiece:
    vocabulary, unknown = _vocabulary(saved, settings)
    require(unknown is not None, "it has no unknown token")
    assert unknown is not None
    merges = _merges(saved.get("merges"), unknown + 1, set())
    require(len(vocabulary) == unknown + 1 + len(merges), "its merges do not fit its vocabulary")
    model = WordPiece(vocabulary, unknown, longest_word=None, merges=merges, marks_are_text=True)
    for number, (left, right, token, _) in enumerate(merges, start=1):
        is_joined = vocabulary[token] == vocabulary[left] + model.text_of(right)
        require(is_joined, f"merge {number} does not spell its token")
    return model


def read_unigram(saved: Saved, settings: Settings) -> Unigram:
    vocabulary, unknown = _vocabulary(saved, settings)
    log_probs = _field(saved, "log_probs", list[LogProb])
    require(len(log_probs) == len(vocabulary), "it does not have one log_prob for each token")
    require(unknown is not None or settings.base == "bytes", "it has no unknown token")
    return Unigram(vocabulary, log_probs, unknown)


def _field(saved: Saved, name: str, kind: type[T]) -> T:
    try:
        return msgspec.convert(saved.get(name), kind)
    except msgspec.ValidationError as error:
        raise InputError(f"This saved tokenizer's {name} is inconsistent: {error}.") from None


def _vocabulary(saved: Saved, settings: Settings) -> tuple[list[bytes], int | None]:
    """Return the spellings, and the unknown token's id."""
    try:
        vocabulary = list(map(from_visible, _field(saved, "vocabulary", list[str])))
        if settings.base == "chars":
            b" ".join(vocabulary).decode()
    except UnicodeError:
        vocabulary = [b""]
    require(all(vocabulary), "a token is empty, or is not made of its base symbols")
    require(len(set(vocabulary)) == len(vocabulary), "a token is listed twice")
    if settings.base == "bytes":
        require(sum(len(each) == 1 for each in vocabulary) == 256, "it lacks some of the bytes")
    unknown = None if saved.get("unknown_id") is None else _field(saved, "unknown_id", int)
    require(unknown is None or unknown in range(len(vocabulary)), "its unknown_id is no token's")
    return vocabulary, unknown


def _alphabet(characters: Any, settings: Settings) -> Alphabet:
    if settings.base == "bytes":
        require(characters is None, "it lists characters, but its base symbols are bytes")
        return Alphabet.for_words([], settings)
    require(isinstance(characters, str), "it does not list its characters")
    utf8(characters)
    alphabet = Alphabet.for_words([characters], settings)
    require(alphabet.units == characters, "its characters are repeated or out of order")
    return alphabet


def _merges(rows: Any, base: int, word_ends: set[int]) -> list[Merge]:
    require(isinstance(rows, list), "it has no list of merges")
    merges: list[Merge] = []
    pairs = set()
    for token, row in enumerate(rows, start=base):
        name = f"merge {len(merges) + 1}"
        require(
            isinstance(row, list) and [type(value) for value in row] == [int, int, int],
            f"{name} is not three whole numbers",
        )
        left, right, count = row
        require(0 <= left < token and 0 <= right < token, f"{name} uses an id not yet made")
        require(0 < count < 2**63, f"{name} has an impossible count")
        require((left, right) not in pairs, f"{name} repeats an earlier merge")
        require(left not in word_ends, f"{name} crosses the end of a word")
        if right in word_ends:
            word_ends.add(token)
        pairs.add((left, right))
        merges.append(Merge(left, right, token, count))
    return merges
