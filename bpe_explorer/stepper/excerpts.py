"""The text that a view of the stepper shows, laid out for all steps at once."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bpe_explorer.recording.history import TEXT_WINDOW, WORDS_WINDOW
from bpe_explorer.recording.run import Run
from bpe_explorer.recording.sentence import LONGEST, follow
from bpe_explorer.tokens.cards import Cards, cards_of
from bpe_explorer.tokens.layout import Layout, lay_out, starts_inside_a_character
from bpe_explorer.tokens.wording import counted

View = Literal["places", "text", "words"]
LONGEST_WATCHED = 120  # characters


class Excerpt(Struct):
    layout: Layout
    cards: Cards
    signs: str  # what those on the layout mean
    text: str = ""  # of a watched sentence
    longest: int = LONGEST_WATCHED


def excerpt(run: Run, view: View) -> Excerpt:
    """Lay out a view. With the places of the pair, that is the start of the text."""
    if view != "places":
        return _described(run, _running_text(run) if view == "text" else _distinct_words(run))
    layout = _window(run, run.opening[:LONGEST], LONGEST, overhang=20)
    return _described(run, layout, run.notation.text_of(layout.symbols).decode(errors="ignore"))


def watch(run: Run, sentence: str) -> Excerpt:
    """Lay out any sentence for all steps of a training."""
    sentence = sentence[:LONGEST_WATCHED]
    words, changes = follow(sentence, run)
    layout = lay_out(words, run.notation)
    layout.changes = changes
    return _described(run, layout, sentence)


def _described(run: Run, layout: Layout, text: str = "") -> Excerpt:
    cards = cards_of(run.notation, {*layout.symbols, *layout.changes[3::4]})
    return Excerpt(layout, cards, _signs(run, layout), text)


def _signs(run: Run, layout: Layout) -> str:
    """Explain each sign that a layout shows."""
    notation = run.notation
    pieces = {piece for token in set(layout.symbols) for piece in notation.look(token)}
    meanings = {"␣": "a space", "↵": "a line break", "⇥": "a tab"}
    sentences = [
        f"{sign} is {name}." for sign, name in meanings.items() if (sign, "sign") in pieces
    ]
    sentences += [f"{sign} marks the end of a word." for sign, kind in pieces if kind == "marker"]
    sentences += [f"{sign} continues a word." for sign, kind in pieces if kind == "prefix"]
    for character, _, size in list(layout.cuts.values())[:1]:
        sentences.append(f"{character} takes {size} bytes, and 1/{size} is the first.")
    if len({cut.character for cut in layout.cuts.values()}) > 3:
        sentences.append("Many characters begin with the same bytes.")
    return " ".join(sentences)


def _units(run: Run) -> str:
    return "old tokens" if run.start else "base symbols"


def _running_text(run: Run) -> Layout:
    layout = _window(run, run.opening, TEXT_WINDOW)
    shown, whole = len(layout.symbols), run.history.base_symbols_in_text
    if shown < whole:
        layout.note = f"On screen: the first {shown:,} of {whole:,} {_units(run)}."
    return layout


def _distinct_words(run: Run) -> Layout:
    frequencies = run.history.frequencies
    frequent = run.history.frequent_words()
    if len(frequent) == len(frequencies) and len(run.history.symbols) <= WORDS_WINDOW:
        frequent.sort()  # in the order of the text, by which ties are broken
    tags = [f"× {count:,}" for count in frequencies[frequent].tolist()]
    layout = _window(run, frequent, WORDS_WINDOW, tags)
    if len(layout.lines) < len(frequencies):
        distinct = counted(len(frequencies), "distinct word")
        layout.note = f"On screen: the {len(layout.lines):,} most frequent of {distinct}."
    elif len(layout.symbols) < len(run.history.symbols) - len(frequencies):
        layout.note = f"On screen: the first {len(layout.symbols):,} {_units(run)}."
    return layout


def _window(
    run: Run,
    words: Sequence[int],
    limit: int,
    tags: list[str] | None = None,
    overhang: int = 100,
) -> Layout:
    """Return the first words, up to a limit on base symbols.

    The last word is cut, between characters, only if it passes the limit by `overhang` or more.
    """
    numbers = run.history.fitting(words, limit)
    shown = run.history.base_symbols(numbers, limit + overhang)
    limit -= sum(map(len, shown[:-1]))
    if shown and len(last := shown[-1]) >= limit + overhang:
        ends = (end for end in range(limit, limit + 4) if not _starts_inside(run, last[end]))
        del last[next(ends, limit) :]
    layout = lay_out(shown, run.notation, word_a_line=tags is not None, tags=tags or ())
    layout.changes = run.history.changes(numbers, len(layout.symbols))
    return layout


def _starts_inside(run: Run, token: int) -> bool:
    return starts_inside_a_character(run.notation.text_bytes(token))
