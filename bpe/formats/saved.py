"""Our saved form of a tokenizer, and the checks that a file holds a possible one.

docs/formats.md describes it.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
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
from bpe.tokenizer import Tokenizer
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import WordPiece

T = TypeVar("T")
Saved = Mapping[str, Any]
LogProb = Annotated[float, msgspec.Meta(gt=-1e9, le=0)]

FORMAT = "bpe-explorer"

# A version's list never changes: a new setting needs a new version.
_FIRST = ("base", "split", "end_of_word", "lowercase", "strip_punctuation", "ties", "min_count")
SETTINGS_OF_VERSION = {
    1: (*_FIRST, "max_merges"),
    2: (*_FIRST, "max_merges", "pattern", "special_tokens", "joined_marker"),
}
NEWEST = max(SETTINGS_OF_VERSION)


def to_json(tokenizer: Tokenizer) -> str:
    """Save a tokenizer that was trained here, in the newest version."""
    settings, model = tokenizer.settings, tokenizer.model
    content = _written(model)
    if not settings or not content:
        raise InputError(
            "A published tokenizer such as GPT-2 has ids of its own and no counts, so our format "
            "cannot hold it. Open it again, or keep its to_huggingface(), which bpe.load reads."
        )
    if sorted(tokenizer.added_tokens) != list(range(len(model.vocabulary), tokenizer.vocab_size)):
        raise InputError(
            "Our format puts special tokens last, right after the merges, and extending has left "
            "them elsewhere. Keep this tokenizer's to_huggingface(), which bpe.load reads."
        )
    # An extension has more merges than its settings asked for.
    settings = replace(settings, max_merges=max(settings.max_merges, len(model.merges)))
    head = {"version": NEWEST, "algorithm": model.algorithm.lower(), "settings": asdict(settings)}
    # ASCII only, so that no editor's choice of encoding can change it.
    return json.dumps({"format": FORMAT} | head | content) + "\n"


def _written(model: Model) -> dict[str, object] | None:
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


def read(data: bytes, max_spelled: int | None = None) -> TrainedTokenizer:
    """Return the tokenizer that `to_json` saved."""
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This file is not JSON ({error!s:.80}). Save it again.") from None
    version = saved.get("version")
    _require(type(version) is int and version >= 1, "it has no format version")
    if version > NEWEST:
        raise InputError(
            f"This file has format version {version}, newer than the {NEWEST} that this "
            "release reads. Update BPE Explorer to open it."
        )
    settings = _settings(saved.get("settings"), version)
    algorithm = saved.get("algorithm") if version > 1 else "bpe"
    if algorithm == "bpe":
        return _read_bpe(saved, settings, max_spelled)
    _require(algorithm in ("wordpiece", "unigram"), "it names no algorithm that we know")
    _require(not settings.end_of_word, "only BPE has an end-of-word marker")
    read_model = _read_wordpiece if algorithm == "wordpiece" else _read_unigram
    return TrainedTokenizer(read_model(saved, settings), settings)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise InputError(f"This saved tokenizer is inconsistent: {fault}. Save it again.")


def _settings(saved: Any, version: int) -> Settings:
    _require(isinstance(saved, dict), "it has no settings")
    odd = sorted(saved.keys() ^ SETTINGS_OF_VERSION[version])
    _require(not odd, f"settings are missing or unknown ({', '.join(odd)!a:.80})")
    return Settings(**saved)


def _read_bpe(saved: Saved, settings: Settings, max_spelled: int | None) -> BPETokenizer:
    alphabet = _alphabet(saved.get("characters"), settings)
    merges = _merges(saved.get("merges"), len(alphabet), set(alphabet.word_ends))
    _require(len(merges) <= settings.max_merges, "it has more merges than max_merges")
    spelled = SpelledSize(alphabet)
    if max_spelled and any(spelled.add(*merge[:2]) > max_spelled for merge in merges):
        raise InputError(f"Its tokens spell more than the limit of {max_spelled:,} bytes.")
    tokenizer = BPETokenizer(settings, alphabet, merges)
    halves = {token: pair for pair, token in tokenizer.model.rules.items()}
    for number, merge in enumerate(merges, start=1):
        fires = can_fire(*merge[:3], tokenizer.model.rules, halves)
        _require(fires, f"earlier merges leave merge {number} nothing to join")
    return tokenizer


def _read_wordpiece(saved: Saved, settings: Settings) -> WordPiece:
    vocabulary, unknown = _vocabulary(saved, settings)
    _require(unknown is not None, "it has no unknown token")
    assert unknown is not None
    merges = _merges(saved.get("merges"), unknown + 1, set())
    _require(len(vocabulary) == unknown + 1 + len(merges), "its merges do not fit its vocabulary")
    model = WordPiece(vocabulary, unknown, longest_word=None, merges=merges, marks_are_text=True)
    for number, (left, right, token, _) in enumerate(merges, start=1):
        is_joined = vocabulary[token] == vocabulary[left] + model.text_of(right)
        _require(is_joined, f"merge {number} does not spell its token")
    return model


def _read_unigram(saved: Saved, settings: Settings) -> Unigram:
    vocabulary, unknown = _vocabulary(saved, settings)
    log_probs = _field(saved, "log_probs", list[LogProb])
    _require(len(log_probs) == len(vocabulary), "it does not have one log_prob for each token")
    _require(unknown is not None or settings.base == "bytes", "it has no unknown token")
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
    _require(all(vocabulary), "a token is empty, or is not made of its base symbols")
    _require(len(set(vocabulary)) == len(vocabulary), "a token is listed twice")
    if settings.base == "bytes":
        _require(sum(len(each) == 1 for each in vocabulary) == 256, "it lacks some of the bytes")
    unknown = None if saved.get("unknown_id") is None else _field(saved, "unknown_id", int)
    _require(unknown is None or unknown in range(len(vocabulary)), "its unknown_id is no token's")
    return vocabulary, unknown


def _alphabet(characters: Any, settings: Settings) -> Alphabet:
    if settings.base == "bytes":
        _require(characters is None, "it lists characters, but its base symbols are bytes")
        return Alphabet.for_words([], settings)
    _require(isinstance(characters, str), "it does not list its characters")
    utf8(characters)
    alphabet = Alphabet.for_words([characters], settings)
    _require(alphabet.units == characters, "its characters are repeated or out of order")
    return alphabet


def _merges(rows: Any, base: int, word_ends: set[int]) -> list[Merge]:
    _require(isinstance(rows, list), "it has no list of merges")
    merges: list[Merge] = []
    pairs = set()
    for token, row in enumerate(rows, start=base):
        name = f"merge {len(merges) + 1}"
        _require(
            isinstance(row, list) and [type(value) for value in row] == [int, int, int],
            f"{name} is not three whole numbers",
        )
        left, right, count = row
        _require(0 <= left < token and 0 <= right < token, f"{name} uses an id not yet made")
        _require(0 < count < 2**63, f"{name} has an impossible count")
        _require((left, right) not in pairs, f"{name} repeats an earlier merge")
        _require(left not in word_ends, f"{name} crosses the end of a word")
        if right in word_ends:
            word_ends.add(token)
        pairs.add((left, right))
        merges.append(Merge(left, right, token, count))
    return merges
