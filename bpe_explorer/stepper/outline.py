"""The part of a trace that is the same at every step: its labels, and sheets of the text."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bpe_explorer.recording.history import TEXT_WINDOW, WORDS_WINDOW
from bpe_explorer.recording.run import AnyRun, Kind
from bpe_explorer.recording.sentence import LONGEST, follow
from bpe_explorer.tokens.cards import Cards, cards_of
from bpe_explorer.tokens.sheet import Sheet, lay_out, starts_inside_a_character
from bpe_explorer.tokens.wording import counted

TABLE_WORDS = 12
LONGEST_WATCHED = 120  # characters


class Labels(Struct, rename="camel"):
    step: str = "Merge"  # as in "Merge 2 of 4"
    tokens: str = "Tokens in the corpus"
    bars: str = "Most frequent pairs"
    places: str = "Where the pair is"
    next: str = "Next pair"
    other: str = "This pair"
    made: str = "Just made"
    question: str = "Which pair will be merged?"


LABELS: dict[Kind, Labels] = {
    "bpe": Labels(),
    "wordpiece": Labels(bars="Highest scores"),
    "encoding": Labels("Step", "Tokens in the text", "Merges that fit, earliest first"),
    "unigram": Labels(
        step="Round",
        bars="Loss added if removed",
        places="Words affected",
        next="Next to go",
        other="This token",
        made="Cut differently",
        question="Which token will go?",
    ),
}


class Watched(Struct):
    """The sentence that stays in view on a long corpus."""

    text: str
    sheet: Sheet
    cards: Cards
    signs: str
    longest: int = LONGEST_WATCHED


class Outline(Struct, rename="camel"):
    name: str  # of the text, which keeps its chosen view when a setting or a merge changes
    total: int
    kind: Kind
    has_notes: bool  # which need room under the picture
    labels: Labels
    sheets: dict[Literal["text", "words"], Sheet]
    whole: Literal["text", "words"] | None  # a sheet that holds all of the text, and is best
    opening: Watched  # unless another sentence is sent
    cards: Cards
    widest_step: int  # where the text takes most room
    vocabulary: str  # what it consists of, before the list of steps
    signs: str  # what those on the sheets mean


def outline(run: AnyRun) -> Outline:
    text, words = _running_text(run), _distinct_words(run)
    # A few words that repeat often are best seen with their counts.
    is_table = not words.note and len(words.lines) <= TABLE_WORDS
    is_table &= run.steps[0].tokens >= 3 * len(words.symbols)
    overlaps = any(merge.left == merge.right for merge in run.merges)
    opening = _window(run, run.opening, LONGEST, overhang=20)
    opening_text = run.notation.text_of(opening.symbols).decode(errors="ignore")
    return Outline(
        name=f"{run.kind} {run.text_bytes}",
        total=run.total,
        kind=run.kind,
        has_notes=bool(run.notes or run.own_steps) or (not text.note and overlaps),
        labels=LABELS[run.kind],
        sheets={"text": text, "words": words},
        whole="words" if is_table else None if text.note else "text",
        opening=Watched(opening_text, opening, _cards(run, opening), _signs(run, opening)),
        cards=_cards(run, text, words),
        widest_step=max(range(run.total + 1), key=lambda done: run.steps[done].tokens),
        vocabulary=_vocabulary(run),
        signs=_signs(run, text),
    )


def watch(run: AnyRun, sentence: str) -> Watched:
    """Lay out any sentence for all steps of a training."""
    sentence = sentence[:LONGEST_WATCHED]
    words, changes = follow(sentence, run)
    sheet = lay_out(words, run.notation)
    sheet.changes = changes
    return Watched(sentence, sheet, _cards(run, sheet), _signs(run, sheet))


def _cards(run: AnyRun, *sheets: Sheet) -> Cards:
    tokens = {token for sheet in sheets for token in (*sheet.symbols, *sheet.changes[3::4])}
    return cards_of(run.notation, tokens)


def _vocabulary(run: AnyRun) -> str:
    if run.kind in ("unigram", "encoding"):
        return "Removed so far" if run.prunings else "Made so far"
    settings, base = run.settings, run.tokenizer.vocab_size - run.total
    if run.start:
        return counted(base, "old token")
    is_plain = settings.base == "bytes" and not (settings.end_of_word or settings.special_tokens)
    return counted(base, "byte" if is_plain and run.kind == "bpe" else "symbol")


def _signs(run: AnyRun, text: Sheet) -> str:
    """Explain each sign that a sheet shows."""
    notation = run.notation
    pieces = {piece for token in set(text.symbols) for piece in notation.look(token)}
    meanings = {"␣": "a space", "↵": "a line break", "⇥": "a tab"}
    sentences = [
        f"{sign} is {name}." for sign, name in meanings.items() if (sign, "sign") in pieces
    ]
    sentences += [f"{sign} marks the end of a word." for sign, kind in pieces if kind == "marker"]
    sentences += [f"{sign} continues a word." for sign, kind in pieces if kind == "prefix"]
    for character, _, size in list(text.cuts.values())[:1]:
        sentences.append(f"{character} takes {size} bytes, and 1/{size} is the first.")
    if len({cut.character for cut in text.cuts.values()}) > 3:
        sentences.append("Many characters begin with the same bytes.")
    return " ".join(sentences)


def _units(run: AnyRun) -> str:
    return "old tokens" if run.start else "base symbols"


def _running_text(run: AnyRun) -> Sheet:
    sheet = _window(run, run.opening, TEXT_WINDOW)
    shown, whole = len(sheet.symbols), run.history.base_symbols_in_text
    if shown < whole:
        sheet.note = f"On screen: the first {shown:,} of {whole:,} {_units(run)}."
    return sheet


def _distinct_words(run: AnyRun) -> Sheet:
    frequencies = run.history.frequencies
    frequent = run.history.frequent_words()
    if len(frequent) == len(frequencies) and len(run.history.symbols) <= WORDS_WINDOW:
        frequent.sort()  # in the order of the text, by which ties are broken
    tags = [f"× {count:,}" for count in frequencies[frequent].tolist()]
    sheet = _window(run, frequent, WORDS_WINDOW, tags)
    if len(sheet.lines) < len(frequencies):
        distinct = counted(len(frequencies), "distinct word")
        sheet.note = f"On screen: the {len(sheet.lines):,} most frequent of {distinct}."
    elif len(sheet.symbols) < len(run.history.symbols) - len(frequencies):
        sheet.note = f"On screen: the first {len(sheet.symbols):,} {_units(run)}."
    return sheet


def _window(
    run: AnyRun, words: Sequence[int], room: int, tags: list[str] | None = None, overhang: int = 100
) -> Sheet:
    """Return as many words as there is room for.

    The last word is cut, between characters, only if it passes the room by `overhang` or more.
    """
    numbers = run.history.fitting(words, room)
    shown = run.history.base_symbols(numbers, room + overhang)
    room -= sum(map(len, shown[:-1]))
    if shown and len(last := shown[-1]) >= room + overhang:
        ends = (end for end in range(room, room + 4) if not _starts_inside(run, last[end]))
        del last[next(ends, room) :]
    sheet = lay_out(shown, run.notation, word_a_line=tags is not None, tags=tags or ())
    sheet.changes = run.history.changes(numbers, len(sheet.symbols))
    return sheet


def _starts_inside(run: AnyRun, token: int) -> bool:
    return starts_inside_a_character(run.notation.text_bytes(token))
