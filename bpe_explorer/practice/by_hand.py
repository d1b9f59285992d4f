"""Encoding a word by hand: the word, the merges that matter to it, and the marking."""

from collections import Counter
from collections.abc import Collection, Sequence

import regex

from bpe.merging.tokenizer import BPETokenizer
from bpe.notation import Notation, look, plain, visible
from bpe.text.alphabet import UNKNOWN
from bpe.text.split import split_plain
from bpe_explorer.answers.reading import Row
from bpe_explorer.practice.doubts import AS_IN_THE_CORPUS
from bpe_explorer.practice.token_names import TokenNames
from bpe_explorer.practice.verdicts import Verdict, as_typed
from bpe_explorer.stepper.narration import pair_line
from bpe_explorer.tokens.cards import Cards, Line, cards_of, joined, tokens_in
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.wording import counted

LISTED_WHOLE = 12  # merges
LONGEST_SUGGESTION = 12  # base symbols


class MergeList(Figure, tag="mergeList"):
    numbers: list[int]
    lines: list[Line]
    cards: Cards


def new_word(corpus: str, tokenizer: BPETokenizer) -> str:
    """A short word that the corpus lacks, spliced from two that it has, on which merges fire."""
    known = Counter(regex.findall(r"\p{L}{1,8}", corpus[:20_000]))
    words = [word for word, _ in known.most_common(12)]
    spliced = {
        first[: (len(first) + 1) // 2] + second[len(second) // 2 :]
        for first in words
        for second in words
    }

    def merit(word: str) -> tuple[bool, int, int]:
        symbols, tokens = sum(map(len, base_symbols(word, tokenizer))), len(tokenizer.encode(word))
        return symbols <= LONGEST_SUGGESTION and tokens > 1, symbols - tokens, -symbols

    opening = "".join(regex.findall(r"\X", "".join(corpus[:200].split()))[:3])
    return max(sorted(spliced - known.keys()), key=merit, default=opening or "lowly")


def base_symbols(text: str, tokenizer: BPETokenizer) -> list[Sequence[int]]:
    """Of each word, before any merge."""
    return [tokenizer.alphabet.encode(word) for word in split_plain(text, tokenizer.settings)]


def merge_list(text: str, tokenizer: BPETokenizer, notation: Notation) -> MergeList:
    """A short list whole. Of a long one, every merge whose token is a part of the word."""
    spelled = [b"".join(map(notation.spelling, word)) for word in base_symbols(text, tokenizer)]
    is_whole = len(tokenizer.merges) <= LISTED_WHOLE
    listed = {
        number: merge
        for number, merge in enumerate(tokenizer.merges, start=1)
        if is_whole or any(notation.spelling(merge.id) in word for word in spelled)
    }
    lines = [[*pair_line(merge.left, merge.right), " → ", merge.id] for merge in listed.values()]
    part = f"{len(listed):,} of its {len(tokenizer.merges):,} merges; no other fits in this word"
    cards = cards_of(notation, tokens_in(lines))
    return MergeList(
        [*listed], lines, cards, title="The merge list", summary="" if is_whole else part
    )


def clicked_tokens(text: str, joins: Collection[int], notation: Notation) -> list[str]:
    """The tokens, in our notation, once the symbols at `joins` are joined to those before."""
    assert isinstance(notation.tokenizer, BPETokenizer)
    groups: list[list[int]] = []
    symbols = (symbol for word in base_symbols(text, notation.tokenizer) for symbol in word)
    for at, symbol in enumerate(symbols):
        if groups and at in joins:
            groups[-1].append(symbol)
        else:
            groups.append([symbol])
    ends = notation.tokenizer.alphabet.word_ends
    return [
        plain(look(notation.text_of(group), notation.marker))
        + (visible(notation.marker) if group[-1] in ends else "")
        for group in groups
    ]


def mark_encoding(text: str, rows: list[Row], notation: Notation, is_cut_clearly: bool) -> Verdict:
    """Unless `is_cut_clearly`, a space between two rows may have been one inside a token."""
    tokenizer = notation.tokenizer
    assert isinstance(tokenizer, BPETokenizer)
    names, expected = TokenNames(tokenizer.alphabet, tokenizer.merges), tokenizer.encode(text)
    cells = [row.cells[0] for row in rows if row.cells]
    meanings = list(map(names.all_meanings, cells))
    working = derivation(text, tokenizer)
    if len(cells) == len(expected) and all(map(list.__contains__, meanings, expected)):
        return Verdict("right", [["Right: ", *_in_a_row(expected, notation), "."], *working])
    if not is_cut_clearly and _fits_if_regrouped(cells, expected, names, notation):
        doubt = "Could not read where your tokens end, since one token can be several bytes. "
        return Verdict("unread", [[doubt + "Put | between tokens, or click the gaps above."]])
    lowered = [names.all_meanings(cell.lower()) for cell in cells]
    if len(cells) == len(expected) and all(map(list.__contains__, lowered, expected)):
        return Verdict("unread", [[f"Could not read the capitals. {AS_IN_THE_CORPUS}"]])
    strangers = [cell for cell, tokens in zip(cells, meanings, strict=True) if not tokens]
    letters = {*text, *text.lower(), *notation.marker}
    unclear = (
        cell
        for cell in strangers
        if {*_signs(cell)} - letters
        or _is_prose(cell, letters)
        or " " in cell.strip("⟨⟩ 0123456789ABCDEF")
    )
    if not cells or (cell := next(unclear, None)) is not None:
        what: Line = [as_typed(cell)] if cells and cell else ["any token"]
        advice = ". Put spaces or | between tokens, or click the gaps above."
        return Verdict("unread", [["Could not read ", *what, advice]])
    why: Line
    if strangers:
        why = [as_typed(strangers[0]), " is not a token: no merge in the list makes it."]
    elif not _can_spell(meanings, b"".join(map(notation.spelling, expected)), notation):
        start = _in_a_row(tokenizer.first(0).encode(text), notation)
        why = ["Your tokens do not spell the word, which starts out as ", *start, "."]
    else:
        why = ["Those are all tokens, but merges fire in the order of the list, until none fits."]
    result = [f"The answer has {counted(len(expected), 'token')}: ", *_in_a_row(expected, notation)]
    return Verdict("wrong", [["Not quite. ", *why], *working, [*result, "."]])


def _is_prose(cell: str, letters: set[str]) -> bool:
    """One letter that the word lacks is a slip. Several make a remark, as in `(3 tokens)`."""
    return bool(regex.fullmatch("[A-Z]?[a-z]+", cell)) and len({*cell} - letters) > 1


def _signs(cell: str) -> list[str]:
    return regex.findall(
        r"[\p{P}\p{Sm}--[_]]", regex.sub(r"</?\w+>|⟨.{1,400}?⟩", "", cell), regex.V1
    )


def _can_spell(meanings: list[list[int]], word: bytes, notation: Notation) -> bool:
    ends = {0}
    for tokens in meanings:
        spelled = set(map(notation.spelling, tokens))
        ends = {end + len(each) for end in ends for each in spelled if word.startswith(each, end)}
    return len(word) in ends


def _fits_if_regrouped(
    cells: list[str], expected: list[int], names: TokenNames, notation: Notation
) -> bool:
    start = 0
    for token in expected:
        has_codes = any(kind == "code" for _, kind in notation.look(token))
        ends = range(start + 1, len(cells) + 1 if has_codes else start + 2)
        fits = (end for end in ends if token in names.all_meanings(" ".join(cells[start:end])))
        if not (start := next(fits, 0)):
            return False
    return start == len(cells)


def derivation(text: str, tokenizer: BPETokenizer) -> list[Line]:
    """The word after each merge that changes it."""
    encoder = tokenizer.encoder(Counter(split_plain(text, tokenizer.settings)))
    numbers = [token - len(tokenizer.alphabet) + 1 for token, _ in encoder.steps()]
    return [
        [f"Merge {number:,} gives ", *joined(([each] for each in tokens), " ")]
        for number in numbers
        for tokens in [tokenizer.first(number).encode(text)]
    ]


def _in_a_row(tokens: list[int], notation: Notation) -> Line:
    """So that it can be typed back: with bars, where a token is itself written with spaces."""
    looks = [notation.look(token) for token in tokens if token != UNKNOWN]
    has_spaces = any(
        " " in plain(pieces) or (len(pieces) > 1 and "⟨" in plain(pieces)) for pieces in looks
    )
    return joined(([token] for token in tokens), " | " if has_spaces else " ")
