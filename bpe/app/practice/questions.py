"""Questions on the next merge and on encoding, and the marking of their answers."""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

import regex

from bpe.app.practice.reading import TokenNames
from bpe.app.stepper.figures import Figure, explained
from bpe.app.stepper.narration import joined, pair_line
from bpe.app.stepper.notation import Lexicon, Line, look
from bpe.app.stepper.sheet import lay_out
from bpe.app.stepper.walk import Walk
from bpe.app.stepper.wording import TIE_REASONS, counted, times
from bpe.split import split_words
from bpe.tokenizer import BPETokenizer

BOARD_TOKENS = 150
LONGEST_BY_HAND = 12  # base symbols

Pair = tuple[int, int]


class Verdict(NamedTuple):
    is_right: bool
    lines: list[Line]


class Board(NamedTuple):
    """Words to pick a pair from, and the count of each such pair in the whole corpus."""

    picture: dict[str, Any]
    counts: dict[Pair, int]


def board(walk: Walk, corpus: str, done: int) -> Board:
    """The most frequent words after `done` merges. The next merge's pair is always among them."""
    word_counts = Counter(split_words(corpus, walk.tokenizer.settings))
    tape = walk.tokenizer.first(done).encoder(word_counts).run()
    words = list(zip(tape.words(), word_counts.values(), strict=True))
    is_whole = sum(len(tokens) for tokens, _ in words) <= BOARD_TOKENS
    shown = words if is_whole else _selection(words, walk.steps[done].leaders[:1])
    offered = {pair for tokens, _ in shown for pair in pairwise(tokens)}
    counts = {
        (left, right): tape.count(gaps)
        for left, right, gaps in tape.pairs()
        if (left, right) in offered
    }
    sheet = lay_out([tokens for tokens, _ in shown], walk.lexicon, word_a_line=True)
    for line, (_, count) in zip(sheet.lines, shown, strict=True):
        line.tag = f"× {count:,}"
    note = "" if is_whole else "A part of the corpus is shown; counts are of all of it."
    cards = walk.lexicon.cards(set(sheet.symbols))
    return Board({"sheet": sheet, "cards": cards, "note": note}, counts)


def _selection(
    words: list[tuple[list[int], int]], leaders: list[tuple[int, int, int]]
) -> list[tuple[list[int], int]]:
    winners = {leader[:2] for leader in leaders}
    shown, room = [], BOARD_TOKENS
    for tokens, count in sorted(words, key=lambda word: -word[1]):
        at = next((i for i, pair in enumerate(pairwise(tokens)) if pair in winners), None)
        if at is not None:
            start = max(0, at - BOARD_TOKENS // 2) if len(tokens) > BOARD_TOKENS else 0
            shown.append((tokens[start : start + BOARD_TOKENS], count))
            winners = set()
        elif room > 0 and len(tokens) > 1:
            shown.append((tokens[:BOARD_TOKENS], count))
        elif room <= 0 and not winners:
            break
        else:
            continue
        room -= len(shown[-1][0])
    return shown


def mark_prediction(walk: Walk, done: int, guess: Pair, count: int) -> Verdict:
    """Any pair with the top count is right."""
    left, right, best = walk.steps[done].leaders[0]
    yours, winner = pair_line(*guess), pair_line(left, right)
    if count < best:
        return Verdict(
            False,
            [
                ["Not this time: ", *yours, f" occurs {times(count)}."],
                ["The winner, ", *winner, f", occurs {times(best)}, and is now merged."],
            ],
        )
    lines: list[Line] = [["Right: ", *yours, f" occurs {times(count)}, and no pair more often."]]
    if guess != (left, right):
        reason = TIE_REASONS[walk.tokenizer.settings.ties]
        lines.append(["It ties with ", *winner, f", which is merged because it {reason}."])
    return Verdict(True, lines)


def new_word(corpus: str, tokenizer: BPETokenizer) -> str:
    """A short word that the corpus lacks, spliced from two that it has, on which rules fire."""
    known = Counter(regex.findall(r"\w{1,8}", corpus[:20_000]))
    words = [word for word, _ in known.most_common(12)]
    spliced = {
        first[: (len(first) + 1) // 2] + second[len(second) // 2 :]
        for first in words
        for second in words
    }
    unmerged = tokenizer.first(0)

    def merit(word: str) -> tuple[bool, int, int]:
        symbols, tokens = len(unmerged.encode(word)), len(tokenizer.encode(word))
        return symbols <= LONGEST_BY_HAND and tokens > 1, symbols - tokens, -symbols

    return max(sorted(spliced - known.keys()), key=merit, default="lowly")


def mark_encoding(word: str, answer: str, tokenizer: BPETokenizer, lexicon: Lexicon) -> Verdict:
    names = TokenNames(tokenizer.alphabet, tokenizer.merges)
    expected = tokenizer.encode(word)
    readings = [names.read_sequence(answer, by) for by in (r"\s+", r"[\s,|+\[\]]+")]
    for reading in readings:
        if len(reading) == len(expected) and all(
            token in meanings for token, (_, meanings) in zip(expected, reading, strict=True)
        ):
            return Verdict(
                True, [["Right: ", *_spaced(expected), "."], *derivation(word, tokenizer)]
            )
    reading = min(readings, key=lambda each: sum(not meanings for _, meanings in each))
    stranger = next((written for written, meanings in reading if not meanings), None)
    why: Line
    if stranger is not None:
        why = [look(stranger.encode()), " is not a token: no rule in the list makes it."]
    elif _spell([meanings[0] for _, meanings in reading], lexicon) != _spell(expected, lexicon):
        why = [
            "Your tokens do not spell the word, which starts out as ",
            *_spaced(tokenizer.first(0).encode(word)),
            ".",
        ]
    else:
        why = ["Those are all tokens, but rules fire in the order of the list, until none fits."]
    result: Line = [f"The answer has {counted(len(expected), 'token')}: ", *_spaced(expected), "."]
    return Verdict(False, [["Not quite. ", *why], *derivation(word, tokenizer), result])


def derivation(word: str, tokenizer: BPETokenizer) -> list[Line]:
    """The word after each rule that changes it."""
    encoder = tokenizer.encoder(Counter(split_words(word, tokenizer.settings)))
    numbers = [token - len(tokenizer.alphabet) + 1 for token, _ in encoder.steps()]
    return [
        [f"Merge {number} gives ", *_spaced(tokenizer.first(number).encode(word))]
        for number in numbers
    ]


def _spaced(tokens: list[int]) -> Line:
    return joined(([token] for token in tokens), " ")


def _spell(tokens: list[int], lexicon: Lexicon) -> bytes:
    return b"".join(map(lexicon.spelling, tokens))


def verdict_figure(marked: Verdict, lexicon: Lexicon) -> Figure:
    return explained("lines", marked.lines, lexicon, tone="right" if marked.is_right else "wrong")
