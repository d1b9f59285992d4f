"""What a tokenizer loses of a text, in plain words."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import regex

from bpe.baselines import AnyTokenizer
from bpe.notation import visible
from bpe.tokenizer import Tokenizer
from bpe_explorer.tokens.wording import counted

WHITESPACE = "only whitespace"
EXAMPLES = 3  # of each kind of loss
LONGEST_EXAMPLE = 16  # characters


class Loss(NamedTuple):
    """
    >>> str(Loss(3, ("2 accents (é)",), " (🐢)")), str(Loss())
    ('3 unknown tokens (🐢) and 2 accents (é)', 'nothing')
    """

    unknown: int = 0  # tokens that stand for something other than whitespace
    changes: tuple[str, ...] = ()
    stand_for: str = ""  # what the unknown tokens replace, in words that follow their count
    is_elsewhere: bool = False  # in new text, and not in the text that is measured

    @property
    def is_serious(self) -> bool:
        """Whether more is lost than whitespace."""
        return bool(self.unknown) or self.changes not in ((), (WHITESPACE,))

    def __str__(self) -> str:
        unknown = counted(self.unknown, "unknown token") + self.stand_for
        lost = in_a_list([unknown, *self.changes] if self.unknown else self.changes)
        return lost + " on new text" * self.is_elsewhere if lost else "nothing"


def in_a_list(items: Iterable[str]) -> str:
    """
    >>> in_a_list("abc"), in_a_list("a")
    ('a, b and c', 'a')
    """
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def find_loss(tokenizer: AnyTokenizer, text: str, ids: Sequence[int]) -> Loss:
    """Compare a text with what its `ids` decode to."""
    unknown_id = tokenizer.unknown_id
    known = [token for token in ids if token != unknown_id]
    decoded, unknown = tokenizer.decode(known), len(ids) - len(known)
    if decoded == text and not unknown:
        return Loss()
    if _without_whitespace(decoded) == _without_whitespace(text):
        return Loss(changes=(WHITESPACE,))
    if not unknown:
        return Loss(changes=_changes(text, decoded))
    if not isinstance(tokenizer, Tokenizer):  # the word baseline, to which whole words are unknown
        words = Counter(text.split()) - Counter(decoded.split())
        return Loss(unknown, (), _examples(_commonest_first(words)))
    # The gaps that unknown tokens leave would pass for changes, so look before the model.
    normalized = tokenizer.normalize(text)
    missing = Counter(_without_whitespace(normalized)) - Counter(decoded)
    unspelled = (c for c in _commonest_first(missing) if not tokenizer.can_spell(c))
    stand_for = f" for {counted(missing.total(), 'character')}{_examples(unspelled)}"
    return Loss(unknown, _changes(text, normalized), stand_for)


def _changes(before: str, after: str) -> tuple[str, ...]:
    """Count and name the characters that do not come back, apart from whitespace."""
    before, after = _without_whitespace(before), _without_whitespace(after)
    if before == after:
        return ()
    drops_case, drops_accents = after == after.lower(), not _has_accent(after)
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for character, count in (Counter(before) - Counter(after)).items():
        if drops_case and character != character.lower():
            by_kind["capital letter"][character] = count
        elif drops_accents and _has_accent(character):
            by_kind["accent"][character] = count
        elif not unicodedata.is_normalized("NFKC", character):  # it may come back looking the same
            by_kind["Unicode-normalized character"][character] = count
        else:
            by_kind["character"][character] = count
    changes = (
        counted(lost.total(), kind) + _examples(_commonest_first(lost))
        for kind, lost in by_kind.items()
    )
    return tuple(changes) or ("its exact spelling",)  # characters were added, or reordered


def _commonest_first(counts: Counter[str]) -> list[str]:
    return [each for each, _ in counts.most_common()]


def _examples(pieces: Iterable[str]) -> str:
    """Quote the first few, in brackets."""
    first = list(islice(pieces, EXAMPLES + 1))
    shown = [
        f"“{visible(each[:LONGEST_EXAMPLE])}{'…' * (len(each) > LONGEST_EXAMPLE)}”"
        for each in first[:EXAMPLES]
    ]
    return f" ({', '.join(shown)}{', …' * (len(first) > EXAMPLES)})" if first else ""


def _has_accent(text: str) -> bool:
    return bool(regex.search(r"\p{Mn}", unicodedata.normalize("NFD", text)))


def _without_whitespace(text: str) -> str:
    return "".join(text.split())
