"""Our saved form of a tokenizer. docs/formats.md describes it."""

import json
from typing import Any

from bpe.alphabet import Alphabet
from bpe.errors import InputError
from bpe.formats.byte_level import GPT2_BYTE_ORDER
from bpe.settings import Settings
from bpe.text import utf8
from bpe.tokenizer import BPETokenizer, Merge

FORMAT = "bpe-explorer"
VERSION = 1
FIRST_SETTINGS = (
    "base",
    "split",
    "end_of_word",
    "lowercase",
    "strip_punctuation",
    "ties",
    "min_count",
    "max_merges",
)


def to_json(tokenizer: BPETokenizer) -> str:
    if tokenizer.alphabet.units == GPT2_BYTE_ORDER:
        raise InputError(
            "GPT-2 has byte ids of its own and no counts, so our format cannot hold it. "
            "Call bpe.gpt2() again instead."
        )
    units = tokenizer.alphabet.units
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "settings": {name: getattr(tokenizer.settings, name) for name in FIRST_SETTINGS},
        "characters": units if isinstance(units, str) else None,
        "merges": [[merge.left, merge.right, merge.count] for merge in tokenizer.merges],
    }
    # ASCII only, so that no editor's choice of encoding can change it.
    return json.dumps(saved) + "\n"


def load(json_text: str) -> BPETokenizer:
    """The tokenizer that `to_json` saved."""
    try:
        saved = json.loads(json_text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"This file is cut off, or is not JSON ({error}). Save the tokenizer again."
        ) from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError(
            "This JSON was not saved by BPE Explorer. Only our own saved form can be opened, "
            "not an export such as Hugging Face's tokenizer.json."
        )
    version = saved.get("version")
    _require(type(version) is int and version >= 1, "it has no format version")
    if saved["version"] > VERSION:
        raise InputError(
            f"This file has format version {version}, newer than the {VERSION} that this "
            "release reads. Update BPE Explorer to open it."
        )
    settings = _settings(saved.get("settings"))
    alphabet = _alphabet(saved.get("characters"), settings)
    tokenizer = BPETokenizer(settings, alphabet, _merges(saved.get("merges"), alphabet))
    _require(len(tokenizer.merges) <= settings.max_merges, "it has more merges than max_merges")
    for number, merge in enumerate(tokenizer.merges, start=1):
        _require(
            _can_fire(merge, tokenizer), f"earlier merges leave merge {number} nothing to join"
        )
    return tokenizer


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise InputError(f"This saved tokenizer is inconsistent: {fault}. Save it again.")


def _settings(saved: Any) -> Settings:
    names = set(FIRST_SETTINGS)
    _require(isinstance(saved, dict), "it has no settings")
    odd = sorted(names ^ saved.keys())
    _require(not odd, f"settings are missing or unknown ({', '.join(odd)!a:.80})")
    return Settings(**saved)


def _alphabet(characters: Any, settings: Settings) -> Alphabet:
    if settings.base == "bytes":
        _require(characters is None, "it lists characters, but its base symbols are bytes")
        return Alphabet.for_words([], settings)
    _require(isinstance(characters, str), "it does not list its characters")
    utf8(characters)
    alphabet = Alphabet.for_words([characters], settings)
    _require(alphabet.units == characters, "its characters are repeated or out of order")
    return alphabet


def _merges(rows: Any, alphabet: Alphabet) -> list[Merge]:
    _require(isinstance(rows, list), "it has no list of merges")
    merges: list[Merge] = []
    pairs = set()
    word_ends = {alphabet.marker_id}
    for token, row in enumerate(rows, start=len(alphabet)):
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


def _can_fire(merge: Merge, tokenizer: BPETokenizer) -> bool:
    """Whether the two halves ever meet: after `b + c`, the rule `ab + c` never finds an `ab`.

    Training gives only merges that can fire, and the exports are exact only for those. Undo the
    halves, youngest first, and look for an earlier rule that would have joined across the seam.
    """
    left, right, deadline = merge.left, merge.right, merge.id
    while tokenizer.rules.get((left, right), deadline) >= deadline:
        youngest = tokenizer.merge_for(max(left, right))
        if youngest is None:
            return True
        if left > right:
            left, deadline = youngest.right, left
        else:  # merging runs left to right, so at the seam this very rule would come first
            right, deadline = youngest.left, right + 1
    return False
