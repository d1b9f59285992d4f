"""The texts on which a student's code is run. The tests measure them with mutants."""

import random
from collections.abc import Sequence

from bpe.tokenizer import Tokenizer

# Some mistakes show only after many merges, once long tokens stand beside each other.
PROSE = """\
The keeper of the lighthouse kept three notebooks. In the first she wrote the weather, in the
second the ships, and in the third whatever the others wouldn't hold. "It's 104 steps to the lamp,"
she'd tell visitors, "and I've counted them 10,400 times since 1987." They're seldom impressed.

One winter a letter came from the café in Århus: "We'll send bananas, coffee and 1000 candles.
Don't thank us!" Nothing arrived... Then, in the thinnest hour of the night, a little boat
bobbed in, and in it sat a tortoise 🐢 with a label that read "東京, 東京". Hmmmm, thought the
keeper, that's neither coffee nor candles. She opened the third notebook, and then, thinking
better of it, the second: the tortoise was, after all, the only thing that had sailed in there."""

# The kinds of character that a split tells apart, and the endings that it knows.
BOUNDARIES = (
    *("a", "the", "A", "é", "e\u0301", "猫", "🐢", "1", "2345", "½", ".", "(", "_", "-", "’"),
    *(" ", "  ", "\n", "\n\n", "\t", "\u00a0", "'", "'s", "'t", "'re", "'ve", "'m", "'ll", "'d"),
    *("'S", "'LL"),
)

_SMALL = (
    "ab ab cd cd",  # ties
    "cd cd ab ab ef ef",
    "ab abc abc ad ad bc",
    "xy xy xy xy abc abd",  # word frequencies
    "aaa aaa bc bc bc",  # overlaps
    "aaa aa a aa",
    "aaaaa abab abab",
    "é é 🐢🐢 🐢 猫猫",  # bytes
    " camelCase camelCase    ",
    "low low low lower lower widest widest newest newest newest",
)


def trainer_texts(special_tokens: Sequence[str]) -> list[str]:
    """Return few texts, since a trainer may start several processes on each call.

    None has a carriage return, which Python drops when it reads a file as text.
    """
    chance = random.Random(0)
    # All pairs of this word tie, so it shows when a file is read in chunks that cut through it.
    long_text = " misunderstanding" * 600 + " AB"
    texts = [*_SMALL, PROSE, long_text, *_beside_repeated_text(special_tokens)]
    texts += [_random_text(chance, "aaabbc  .", 60) for _ in range(15)]
    # A text stands twice, so that its pairs reach a minimum count of 2.
    return texts + [_random_text(chance, BOUNDARIES, 60) * 2 for _ in range(15)]


def encoder_texts(tokenizer: Tokenizer, special_tokens: Sequence[str]) -> list[str]:
    """Return texts that are mostly made of the tokenizer's own tokens, so that its merges apply."""
    chance = random.Random(0)
    learned = [merge.id for merge in tokenizer.merges] or range(len(tokenizer.model.vocabulary))
    chosen = [*learned[:300], *chance.sample(learned, min(300, len(learned)))]
    tokens = [tokenizer.decode([token])[:40] for token in chosen]
    pieces = [*tokens, *(token[:1] for token in tokens), " "]
    texts = ["", *_SMALL, *PROSE.split("\n\n"), *_beside_repeated_text(special_tokens)]
    texts += [f"{token}'{token.lstrip()}" for token in tokens]  # an ending such as 's may cut it
    texts += [left + right for left in (*BOUNDARIES, "\r\n") for right in BOUNDARIES]
    texts += [_random_text(chance, BOUNDARIES, 6) for _ in range(200)]
    texts += [_random_text(chance, pieces, 4) for _ in range(500)]
    # In one long word, a pair stands several times, and beside tokens that end as it does.
    early = [token.strip() for token in tokens[:60] if token.strip().isalpha()] or pieces
    return texts + [_random_text(chance, early, 20) for _ in range(40)]


def _beside_repeated_text(special_tokens: Sequence[str]) -> list[str]:
    """Put each special token between texts that must not join, and its parts in plain text."""
    texts = []
    for token in special_tokens:
        texts += [
            f"z{token}z z{token}z ab ab",
            f"{token}ab{token}{token}ab {token} cd\n\n{token}\n\ncd.{token}.{token}",
            " ".join([token[-1] * 2, token[:-1], token[1:], token[2:-2], token[0] * 2] * 2),
        ]
    return texts


def _random_text(chance: random.Random, pieces: Sequence[str], most: int) -> str:
    return "".join(chance.choices(pieces, k=chance.randint(2, most)))
