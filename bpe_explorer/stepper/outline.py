"""The part of a trace that is the same at every step: its labels, and two sheets of the text."""

from typing import Literal

from msgspec import Struct

from bpe_explorer.recording.history import TEXT_WINDOW, WORDS_WINDOW
from bpe_explorer.recording.run import AnyRun, Kind
from bpe_explorer.tokens.cards import Cards, cards_of
from bpe_explorer.tokens.sheet import Sheet, lay_out, starts_inside_a_character
from bpe_explorer.tokens.wording import counted, trip_text

SHORT_TEXT = 120  # base symbols, which leave room for a longer note
TABLE_WORDS = 12


class Labels(Struct, rename="camel"):
    step: str = "Merge"  # as in "Merge 2 of 4"
    text: str = "The corpus, cut into tokens"
    tokens: str = "in the corpus"
    bars: str = "Most frequent pairs"
    listed: str = "Merges so far"
    places: str = "Where the pair is"
    next: str = "next pair"
    other: str = "this pair"
    made: str = "just made"
    question: str = "Which pair will be merged?"
    not_begun: str = "Nothing is merged yet."
    ended: str = "No merge follows."


LABELS: dict[Kind, Labels] = {
    "bpe": Labels(),
    "wordpiece": Labels(bars="Highest scores"),
    "encoding": Labels(
        "Step", "The text", "in the text", "Merges that fit, earliest first", "Merges applied"
    ),
    "unigram": Labels(
        step="Round",
        bars="Loss added if removed",
        listed="Removed so far",
        places="Words affected",
        next="next to go",
        other="this token",
        made="cut differently",
        question="Which token will go?",
        not_begun="Nothing is removed yet.",
        ended="No more tokens go.",
    ),
}


class Outline(Struct, rename="camel"):
    name: str  # of the text, which keeps its chosen view when a setting or a merge changes
    total: int
    kind: Kind
    told_lines: int  # how much room the story needs
    labels: Labels
    sheets: dict[Literal["text", "words"], Sheet]
    whole: Literal["text", "words"] | None  # a sheet that holds all of the text, and is best
    cards: Cards
    widest_step: int  # where the text takes most room
    cuts_characters: bool  # whether any step handles a part of one, which then needs its hex
    round_trip: str
    vocabulary: str  # what it consists of
    signs: str  # what those on the sheets mean


def outline(run: AnyRun) -> Outline:
    text, words = _running_text(run), _distinct_words(run)
    tokens = {token for sheet in (text, words) for token in (*sheet.symbols, *sheet.changes[3::4])}
    handled = {half for merge in run.merges for half in merge[:2]}
    handled.update(text.symbols if run.prunings else ())
    # A few words that repeat often are best seen with their counts.
    is_table = not words.note and len(words.lines) <= TABLE_WORDS
    is_table &= run.steps[0].tokens >= 3 * len(words.symbols)
    cuts_characters = any(_starts_inside(run, token) for token in handled)
    return Outline(
        name=f"{run.kind} {run.text_bytes}",
        total=run.total,
        kind=run.kind,
        told_lines=4 + (run.kind == "unigram") + 2 * bool(run.notes),
        labels=LABELS[run.kind],
        sheets={"text": text, "words": words},
        whole="words" if is_table else None if text.note else "text",
        cards=cards_of(run.notation, tokens),
        widest_step=max(range(run.total + 1), key=lambda done: run.steps[done].tokens),
        cuts_characters=cuts_characters,
        round_trip=trip_text(run.round_trip, run.unknown),
        vocabulary=_vocabulary(run),
        signs=_signs(run, text, cuts_characters),
    )


def _vocabulary(run: AnyRun) -> str:
    if run.kind != "bpe":
        return "all known tokens"
    settings, base = run.settings, run.tokenizer.vocab_size - run.total
    is_plain = settings.base == "bytes" and not (settings.end_of_word or settings.special_tokens)
    start = f"{base} possible bytes" if is_plain else counted(base, "symbol")
    return f"{start} + merges"


def _signs(run: AnyRun, text: Sheet, in_hex: bool) -> str:
    """Explain each sign that the opening of the text shows."""
    notation = run.notation
    pieces = {piece for token in set(text.symbols) for piece in notation.look(token)}
    meanings = {"␣": "a space", "↵": "a line break", "⇥": "a tab"}
    sentences = [
        f"{sign} is {name}." for sign, name in meanings.items() if (sign, "sign") in pieces
    ]
    if run.kind == "bpe" and run.settings.base == "bytes" and len(text.symbols) <= SHORT_TEXT:
        sentences.insert(0, "Text is stored as bytes, and an English letter takes one.")
    sentences += [f"{sign} marks the end of a word." for sign, kind in pieces if kind == "marker"]
    sentences += [f"{sign} continues a word." for sign, kind in pieces if kind == "prefix"]
    for character in list(text.cuts.values())[:1]:
        size = len(character.encode())
        sentences.append(
            "A code such as E3 is one byte of a character."
            if in_hex or len(character) > 1
            else f"{character} takes {size} bytes. The first is {character} 1/{size}, "
            f"whose code is {character.encode()[0]:X}."
        )
    return " ".join(sentences)


def _running_text(run: AnyRun) -> Sheet:
    sheet = _window(run, run.opening, TEXT_WINDOW)
    shown, whole = len(sheet.symbols), run.history.base_symbols_in_text
    if shown < whole:
        sheet.note = f"On screen: the first {shown:,} of {whole:,} base symbols."
    return sheet


def _distinct_words(run: AnyRun) -> Sheet:
    frequencies = run.history.frequencies
    frequent = run.history.frequent_words()
    tags = [f"× {count:,}" for count in frequencies[frequent].tolist()]
    sheet = _window(run, frequent, WORDS_WINDOW, tags)
    if len(sheet.lines) < len(frequencies):
        distinct = counted(len(frequencies), "distinct word")
        sheet.note = f"On screen: the {len(sheet.lines):,} most frequent of {distinct}."
    elif len(sheet.symbols) < len(run.history.symbols) - len(frequencies):
        sheet.note = f"On screen: the first {len(sheet.symbols):,} base symbols."
    return sheet


def _window(run: AnyRun, words: list[int], room: int, tags: list[str] | None = None) -> Sheet:
    """Return as many words as there is room for.

    Only a very long word is cut, between characters.
    """
    numbers = run.history.fitting(words, room)
    shown = run.history.base_symbols(numbers, room + 100)
    room -= sum(map(len, shown[:-1]))
    if shown and len(last := shown[-1]) >= room + 100:
        ends = (end for end in range(room, room + 4) if not _starts_inside(run, last[end]))
        del last[next(ends, room) :]
    sheet = lay_out(shown, run.notation, word_a_line=tags is not None, tags=tags or ())
    sheet.changes = run.history.changes(numbers, len(sheet.symbols))
    return sheet


def _starts_inside(run: AnyRun, token: int) -> bool:
    return starts_inside_a_character(run.notation.text_bytes(token))
