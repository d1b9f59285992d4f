"""Still pictures of tokens, as the browser receives them."""

from collections.abc import Sequence
from typing import Literal, TypedDict, Unpack

import regex
from msgspec import Struct, json

from bpe.app.stepper.notation import Cards, Lexicon, Line, look, tokens_in
from bpe.app.stepper.run import AnyRun
from bpe.app.stepper.sheet import Sheet, lay_out
from bpe.app.stepper.tally import Tally, tally
from bpe.model import Pair
from bpe.split import PATTERNS


class Figure(Struct, kw_only=True, tag_field="kind", rename="camel", omit_defaults=True):
    """A kind is a subclass whose tag names a function in `FIGURES`: see web/figures.js."""

    title: str = ""
    summary: str = ""  # beside the title
    note: str = ""  # under the picture
    colour: str = ""
    linked: bool = False  # pointing at a chip marks its like in the other linked figures


class Options(TypedDict, total=False):
    title: str
    summary: str
    note: str
    colour: str
    linked: bool


Show = Literal["text", "ids", "both"]


class Strip(Figure, tag="strip"):
    sheet: Sheet
    cards: Cards
    show: Show = "both"
    by_word: bool = False


class Lines(Figure, tag="lines"):
    lines: list[Line]
    cards: Cards


class Places(Figure, tag="places"):
    evidence: Tally
    cards: Cards


class Panels(Figure, tag="panels", rename="camel"):
    """Figures side by side, in as many columns as fit."""

    figures: Sequence[Figure]
    least_width: int = 260  # pixels


def packed(figure: Figure) -> bytes:
    """For the cache. Many chips take less room so, and no time to weigh or to send again."""
    return json.encode(figure)


def strip(
    ids: Sequence[int], lexicon: Lexicon, show: Show = "both", **options: Unpack[Options]
) -> Strip:
    """Tokens in a row."""
    return Strip(
        lay_out([[token] for token in ids], lexicon), lexicon.cards(set(ids)), show, **options
    )


def word_by_word(
    text: str, lexicon: Lexicon, show: Show = "both", **options: Unpack[Options]
) -> Strip:
    """Each word of a short text, followed by its tokens and their ids."""
    words = [
        (word, lexicon.tokenizer.encode(word)) for word in regex.findall(PATTERNS["space"], text)
    ]
    words = [(word, ids) for word, ids in words if ids]
    sheet = lay_out([ids for _, ids in words], lexicon, word_a_line=True)
    for line, (word, _) in zip(sheet.lines, words, strict=True):
        line.heading = look((word.strip() or word).encode())
    return Strip(sheet, lexicon.cards(set(sheet.symbols)), show, by_word=True, **options)


def explained(lines: list[Line], lexicon: Lexicon, **options: Unpack[Options]) -> Lines:
    """Lines with chips in them."""
    return Lines(lines, lexicon.cards(tokens_in(lines)), **options)


def places(run: AnyRun, pair: Pair, done: int, **options: Unpack[Options]) -> Places:
    """The words that hold a pair after `done` merges, and how they add up to its count."""
    evidence = tally(run.evidence(pair, done), run.lexicon)
    return Places(evidence, run.lexicon.cards(evidence.tokens()), **options)
