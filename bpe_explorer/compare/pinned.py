"""What does a setting change? Two runs on one corpus, and the tokens that only one has."""

from collections import defaultdict
from dataclasses import asdict
from itertools import zip_longest

import regex

from bpe.settings import Settings
from bpe_explorer.charts.chart import DataFrame, table_of
from bpe_explorer.compare.scores import Score
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.cards import Line
from bpe_explorer.tokens.figures import Figure, Panels, explained, packed
from bpe_explorer.tokens.wording import BASE_NAMES, SPLIT_NAMES, TIE_NAMES, counted

LISTED_TOKENS = 30
LISTED_FAMILIES = 3
LARGEST_FAMILY = 6


def differences(settings: Settings, other: Settings) -> list[str]:
    """Describe in words the settings that differ from the other's."""

    def switch(name: str, is_on: object) -> str:
        return name if is_on else f"no {name}"

    wording = {
        "base": BASE_NAMES[settings.base],
        "split": SPLIT_NAMES[settings.split],
        "end_of_word": f"{switch('marker', settings.end_of_word)} {settings.end_of_word}".strip(),
        "lowercase": switch("lowercasing", settings.lowercase),
        "strip_punctuation": f"punctuation {'dropped' if settings.strip_punctuation else 'kept'}",
        "ties": f"ties: {TIE_NAMES[settings.ties]}",
        "min_count": f"minimum count {settings.min_count:,}",
        "max_merges": f"up to {counted(settings.max_merges, 'merge')}",
        "pattern": f"{switch('own pattern', settings.pattern)} {settings.pattern or ''}".strip(),
        "special_tokens": counted(len(settings.special_tokens), "special token"),
        "joined_marker": switch("joined marker", settings.joined_marker),
    }
    theirs = asdict(other)
    return [wording[name] for name, value in asdict(settings).items() if value != theirs[name]]


def change_verdict(pinned: Score, now: Score) -> str:
    before, after = pinned.measured.tokens, now.measured.tokens
    if before == after or not before:
        return f"The text takes {counted(after, 'token')} now, and {before:,} under the pinned run."
    change = counted(abs(after - before), "more token" if after > before else "fewer token")
    is_lost = now.is_lossy and not now.loss.is_elsewhere
    lost = ", but this run loses text" * (is_lost and after < before)
    return f"The text now takes {change} ({abs(after - before) / before:.1%}){lost}."


def token_texts(handle: Handle) -> dict[bytes, int]:
    """Return a token for each text in the vocabulary.

    Marks are left out, since algorithms differ.
    """
    tokenizer, notation = handle.tokenizer, handle.notation
    known = (token for token in range(tokenizer.vocab_size) if token != tokenizer.unknown_id)
    return {text: token for token in known if (text := notation.text_bytes(token))}


def only_in(own: dict[bytes, int], other: dict[bytes, int]) -> list[int]:
    """List the tokens that the other lacks, by id. Single bytes come last, as they say least."""
    texts = sorted(own.keys() - other.keys(), key=lambda text: (len(text) == 1, own[text]))
    return [own[text] for text in texts]


def families(texts: dict[bytes, int]) -> list[list[int]]:
    """Group tokens that differ only in their last punctuation, the largest group first."""
    by_word = defaultdict(list)
    for text, token in texts.items():
        spelled = text.decode(errors="surrogateescape")
        if found := regex.fullmatch(r"( ?\p{L}{2,})\p{P}*", spelled, concurrent=False):
            by_word[found[1]].append(token)
    words = [word for word in by_word if len(by_word[word]) > 1]
    words.sort(key=lambda word: len(word) * (len(by_word[word]) - 1), reverse=True)
    return [by_word[word] for word in words]


@remember
def vocabulary_panels(pinned: Handle, now: Handle) -> bytes:
    before, after = token_texts(pinned), token_texts(now)
    figures = [
        _own_tokens(pinned, only_in(before, after), "Only in the pinned run"),
        _own_tokens(now, only_in(after, before), "Only in this run"),
        _variants(pinned, families(before), "Repeats in the pinned run"),
        _variants(now, families(after), "Repeats in this run"),
    ]
    return packed(Panels(figures, least_width=480))


def _own_tokens(handle: Handle, tokens: list[int], title: str) -> Figure:
    first = f", of which {LISTED_TOKENS} are shown" if len(tokens) > LISTED_TOKENS else ""
    summary = counted(len(tokens), "token") + first
    lines: list[Line] = [[part for token in tokens[:LISTED_TOKENS] for part in (token, " ")]]
    return explained(lines, handle.notation, title=title, summary=summary)


def _variants(handle: Handle, found: list[list[int]], title: str) -> Figure:
    spare = counted(sum(len(family) - 1 for family in found), "token")
    lines: list[Line] = [
        [part for token in family[:LARGEST_FAMILY] for part in (token, " ")]
        for family in found[:LISTED_FAMILIES]
    ]
    summary = f"{spare} that only vary the punctuation after the same letters"
    return explained(lines, handle.notation, title=title, summary=summary)


def differing_tokens(pinned: Handle, now: Handle) -> DataFrame:
    """List all the tokens that only one of two runs has, in a column for each run."""
    before, after = token_texts(pinned), token_texts(now)
    columns = (
        map(pinned.notation.label, only_in(before, after)),
        map(now.notation.label, only_in(after, before)),
    )
    return table_of(
        {"Only in the pinned run": one, "Only in this run": other}
        for one, other in zip_longest(*columns, fillvalue="")
    )
