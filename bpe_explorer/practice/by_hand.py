"""Encoding a word by hand: the word, the merges that matter to it, and the marking."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate

import regex

from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.answers.spelling import spellings
from bpe_explorer.practice.verdicts import Verdict
from bpe_explorer.stepper.narration import pair_line
from bpe_explorer.stepper.parts import with_parts_in
from bpe_explorer.tokens.cards import Line, cards_of, joined, tokens_in
from bpe_explorer.tokens.figures import Lines
from bpe_explorer.tokens.wording import counted

LISTED_WHOLE = 12  # merges
LONGEST_SUGGESTION = 12  # base symbols


class MergeList(Lines, tag="mergeList"):
    numbers: list[int]


def new_word(corpus: str, tokenizer: Tokenizer) -> str:
    """Splice two of the corpus's words into a short new one on which merges fire."""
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


def base_symbols(text: str, tokenizer: Tokenizer) -> list[Sequence[int]]:
    """Return each word's base symbols, before any merge."""
    return [tokenizer.bpe.alphabet.encode(word) for word in map(str, tokenizer.words(text))]


def merge_list(text: str, tokenizer: Tokenizer, notation: Notation, corpus: str = "") -> MergeList:
    """Show a short list of merges whole, and of a long one those whose token is in the word.

    Parts of characters are named after those of the word, or else of the `corpus`.
    """
    spelled = [b"".join(map(notation.spelling, word)) for word in base_symbols(text, tokenizer)]
    total = len(tokenizer.merges)
    is_whole = total <= LISTED_WHOLE
    listed = {
        number: merge
        for number, merge in enumerate(tokenizer.merges, start=1)
        if is_whole or any(notation.spelling(merge.id) in word for word in spelled)
    }
    lines = [[*pair_line(merge.left, merge.right), " → ", merge.id] for merge in listed.values()]
    lines = [with_parts_in(f"{text} {corpus}".encode, notation, line) for line in lines]
    part = "" if is_whole else f"Only {len(listed):,} of its {total:,} merges fit in this word."
    cards = cards_of(notation, tokens_in(lines))
    return MergeList(lines, cards, [*listed], title="The merge list", summary=part)


def joins_typed(answer: str, text: str, tokenizer: Tokenizer) -> set[int] | None:
    """Read tokens with | or spaces between them as the gaps that they close.

    Return None if they misspell the word. A gap has the number of the symbol after it.
    """
    words, answer = base_symbols(text, tokenizer), answer.strip()
    symbols = [tokenizer.token_bytes(symbol) for word in words for symbol in word]
    ways = answer.split(" | "), answer.split("|"), regex.findall(r"(?:⟨[^⟩]*+⟩|\S)+", answer)
    joins = (_joins(tokens, symbols) for tokens in ways)
    return next((each for each in joins if each is not None), None)


def _joins(tokens: list[str], symbols: list[bytes]) -> set[int] | None:
    joins: set[int] = set()
    at = 0
    for token in tokens:
        # A space at either end is padding, unless the word has one there.
        readings = spellings(token) + spellings(token.strip())
        ends = range(len(symbols), at, -1)
        if not (end := next((end for end in ends if b"".join(symbols[at:end]) in readings), 0)):
            return None
        joins.update(range(at + 1, end))
        at = end
    return joins if at == len(symbols) else None


def mark_encoding(text: str, joins: Collection[int], tokenizer: Tokenizer) -> Verdict:
    """Judge the gaps that a student has closed."""
    expected, working = tokenizer.encode(text), derivation(text, tokenizer)
    tokens = joined(([token] for token in expected), " | ")
    starts = accumulate(map(len, base_symbols(text, tokenizer)), initial=0)
    words = zip(map(str, tokenizer.words(text)), starts, strict=False)
    if set(joins) == {at + gap for word, at in words for _, gap in tokenizer.bpe.steps(word)}:
        return Verdict("right", [["Right: ", *tokens, "."], *working])
    why = "Not quite. Merges are applied in the order of the list, until none fits."
    answer: Line = [f"The answer has {counted(len(expected), 'token')}: ", *tokens, "."]
    return Verdict("wrong", [[why], *working, answer])


def derivation(text: str, tokenizer: Tokenizer) -> list[Line]:
    """Return the word after each merge that changes it."""
    words = map(str, tokenizer.words(text))
    numbers = sorted({rank + 1 for word in words for rank, _ in tokenizer.bpe.steps(word)})
    return [
        [f"Merge {number:,} gives ", *joined(([each] for each in tokens), " ")]
        for number in numbers
        for tokens in [tokenizer.first(number).encode(text)]
    ]
