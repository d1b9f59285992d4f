"""What a tokenizer loses of a text, in plain words."""

import unicodedata
from typing import NamedTuple

import regex

from bpe.baselines import AnyTokenizer
from bpe.tokenizer import Tokenizer
from bpe_explorer.tokens.wording import counted

WHITESPACE = "only whitespace"


class Loss(NamedTuple):
    """
    >>> str(Loss(3, ("case", "accents"))), str(Loss())
    ('3 unknown tokens, case and accents', 'nothing')
    """

    unknown: int = 0  # tokens that stand for something other than whitespace
    changes: tuple[str, ...] = ()

    @property
    def is_serious(self) -> bool:
        """Whether more is lost than whitespace."""
        return bool(self.unknown) or self.changes not in ((), (WHITESPACE,))

    def __str__(self) -> str:
        unknown = [counted(self.unknown, "unknown token")] if self.unknown else []
        *others, last = [*unknown, *self.changes] or ["nothing"]
        return f"{', '.join(others)} and {last}" if others else last


def find_loss(tokenizer: AnyTokenizer, text: str, ids: list[int]) -> Loss:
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
    # The gaps that unknown tokens leave would pass for changes, so look before the model.
    normalized = tokenizer.normalize(text) if isinstance(tokenizer, Tokenizer) else text
    return Loss(unknown, _changes(text, normalized))


def _changes(before: str, after: str) -> tuple[str, ...]:
    """Name the differences between two texts, apart from whitespace."""
    before, after = _without_whitespace(before), _without_whitespace(after)
    if before == after:
        return ()
    before, after = unicodedata.normalize("NFD", before), unicodedata.normalize("NFD", after)
    changes = []
    if before != before.lower() and after == after.lower():
        changes.append("case")
        before, after = before.casefold(), after.casefold()
    accent = regex.compile(r"\p{Mn}")
    if accent.search(before) and not accent.search(after):
        changes.append("accents")
        before = accent.sub("", before)
    if before != after or not changes:
        changes.append("some other characters" if changes else "some characters")
    return tuple(changes)


def _without_whitespace(text: str) -> str:
    return "".join(text.split())
