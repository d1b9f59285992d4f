"""Checking a trainer or an encoder, by running it on small inputs that expose known mistakes."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

from bpe.checking.conventions import Convention, alternatives, settings_like
from bpe.checking.following import Step, follow
from bpe.checking.merges import Report, failure, steps_of
from bpe.errors import InputError
from bpe.merging.encoder import BPE
from bpe.model import Lookup
from bpe.settings import Settings
from bpe.tokenizer import Tokenizer
from bpe.training import train as reference_train

MOST_MERGES = 12
_TEXTS = [
    "ab ab cd cd",  # ties
    "cd cd ab ab ef ef",
    "ab abc abc ad ad bc",
    "xy xy xy xy abc abd",  # word frequencies
    "aaa aaa bc bc bc",  # overlaps
    "aaaaa abab abab",
    "a. a. a, a, b b",  # pre-tokenization
    "it's it's IT'S 12345 12345",
    "a  b  a\n\nb\n\n(a (a",
    "camelCase camelCase é é 🐢🐢",  # bytes
    "low low low lower lower widest widest newest newest newest",
]


def check_trainer(
    train: Callable[[str, int], Iterable[Any]], like: str | Settings = "cs336"
) -> Report:
    """Run `train(text, n_merges)` on small texts, and report the smallest on which it is wrong."""
    _require_function(train, "train(text, n_merges)")
    settings = replace(settings_like(like), max_merges=MOST_MERGES)
    chance = random.Random(0)
    texts = _TEXTS + [_random_text(chance, "aaabbc  .", 30) for _ in range(30)]
    texts += [f"ab{token}ab{token}cd {token}" for token in settings.special_tokens]

    @cache
    def wanted(text: str) -> int:
        return len(reference_train(text, settings).merges)

    @cache
    def outcome(text: str) -> list[Step] | Exception:
        try:
            return steps_of(train(text, wanted(text)), text, settings)
        except Exception as error:  # whatever their code raises is a finding
            return error

    def agrees(text: str, convention: Convention) -> bool:
        if isinstance(steps := outcome(text), Exception) or len(steps) > wanted(text):
            return False
        followed = follow(steps, text, convention)
        return followed.is_whole and (len(steps) == wanted(text) or not followed.expected)

    texts = list(filter(wanted, texts))
    own = Convention(settings)
    text = _smallest(texts, lambda text: bool(wanted(text)) and not agrees(text, own))
    if text is None:
        return Report(True, f"The trainer is right on all {len(texts)} test texts.")
    steps, call = outcome(text), f"train({text!r}, {wanted(text)})"
    if isinstance(steps, Exception):
        return _raised(call, steps, text)
    followed = follow(steps[: wanted(text)], text, own)
    if followed.agreed == wanted(text):
        message = f"{call} returns {len(steps)} merges, which is more than it was asked for."
        return Report(False, message, wanted(text) + 1, text=text)
    found = [c for c in alternatives(settings) if all(agrees(t, c) for t in (text, *texts))]
    report = failure(followed, text, found, "On every test text, it gives what training gives")
    return replace(report, message=f"The smallest failing call is {call}.\n{report.message}")


def check_encoder(encode: Callable[[str], Iterable[int]], tokenizer: Tokenizer) -> Report:
    """Run `encode(text)` on small texts, and report the smallest on which it is wrong."""
    _require_function(encode, "encode(text)")
    if not isinstance(tokenizer, Tokenizer):
        raise InputError("Give the tokenizer to compare with, such as bpe.train(text).")
    chance, ordinary = random.Random(0), range(len(tokenizer.model.vocabulary))
    learned = [merge.id for merge in tokenizer.merges[:2000]] or ordinary[:2000]
    pieces = [tokenizer.decode([token])[:40] for token in learned] or [""]
    pieces += [each for piece in chance.choices(pieces, k=len(pieces) // 2) for each in piece[:1]]
    texts = ["", *_TEXTS, *(_random_text(chance, pieces, 4) for _ in range(600))]

    def is_fair(text: str) -> bool:
        """Say whether a text is free of unknown and special tokens, on which programs differ."""
        has_special = any(name in text for name in tokenizer.added_tokens.values())
        return not has_special and tokenizer.unknown_id not in tokenizer.encode(text)

    @cache
    def outcome(text: str) -> list[int] | Exception:
        try:
            return list(map(int, encode(text)))
        except Exception as error:
            return error

    texts = list(filter(is_fair, texts))
    text = _smallest(texts, lambda text: is_fair(text) and outcome(text) != tokenizer.encode(text))
    if text is None:
        return Report(True, f"The encoder is right on all {len(texts)} test texts.")
    if isinstance(ids := outcome(text), Exception):
        return _raised(f"encode({text!r})", ids, text)
    message = (
        f"The smallest failing call is encode({text!r}).\nIt gives {ids}.\n"
        f"It should give {tokenizer.encode(text)}, which is {' | '.join(tokenizer.tokens(text))}."
    )
    for cause, description, mistaken in _encoding_mistakes(tokenizer):
        if all(outcome(each) == mistaken(each) for each in (text, *texts)):
            message += f"\nOn every test text, it gives what encoding gives if {description}."
            return Report(False, message, cause=cause, text=text)
    return Report(False, message, text=text)


def _encoding_mistakes(tokenizer: Tokenizer) -> list[tuple[str, str, Callable[[str], list[int]]]]:
    """Return the known ways to encode wrongly with BPE, each with its cause and description."""
    model = tokenizer.model
    if not isinstance(model, BPE):
        return []
    lookup = Lookup({spelling: token for token, spelling in enumerate(model.vocabulary)})

    def longest_match(word: str) -> list[int]:
        spelled = b"".join(map(tokenizer.token_bytes, model.alphabet.encode(word)))
        ids, start = [], 0
        while match := next(lookup.at(spelled, start), None):
            start = match[0]
            ids.append(match[1])
        return ids

    def leftmost_first(word: str) -> list[int]:
        ids = list(model.alphabet.encode(word))
        while True:
            ranks = ((at, model.rank(*pair)) for at, pair in enumerate(pairwise(ids)))
            at, rank = next((each for each in ranks if each[1] is not None), (0, None))
            if rank is None:
                return ids
            ids[at : at + 2] = [model.merges[rank].id]

    def by_word(cut: Callable[[str], list[int]]) -> Callable[[str], list[int]]:
        return lambda text: [token for word in tokenizer.words(text) for token in cut(str(word))]

    def unsplit(cut: Callable[[str], list[int]]) -> Callable[[str], list[int]]:
        return lambda text: cut("".join(map(str, tokenizer.words(text))))

    longest = "the longest token that fits is taken, and the order of the merges is ignored"
    return [
        ("split", "the text is not split into words first", unsplit(model.encode_word)),
        ("longest_match", longest, by_word(longest_match)),
        ("longest_match", longest, unsplit(longest_match)),
        ("order", "the leftmost pair is merged, not the earliest learned", by_word(leftmost_first)),
    ]


def _smallest(texts: list[str], fails: Callable[[str], bool]) -> str | None:
    """Take the shortest text that fails, and delete characters for as long as it still does."""
    text = next(filter(fails, sorted(texts, key=len)), None)
    while text:
        shorter = [text[:at] + text[at + size :] for size in (4, 2, 1) for at in range(len(text))]
        if (smaller := next(filter(fails, shorter), None)) is None:
            break
        text = smaller
    return text


def _random_text(chance: random.Random, pieces: str | list[str], most: int) -> str:
    return "".join(chance.choices(pieces, k=chance.randint(2, most)))


def _raised(call: str, error: Exception, text: str) -> Report:
    return Report(False, f"{call} fails with {type(error).__name__}: {error}", text=text)


def _require_function(function: object, call: str) -> None:
    if not callable(function):
        raise InputError(f"Give your function itself, which will be called as {call}.")
