"""A tokenizer's vocabulary as a table, and tables as CSV."""

from collections import Counter

import pandas as pd
import regex

from bpe.app.stepper.notation import Lexicon, hex_bytes
from bpe.formats.byte_level import to_visible
from bpe.split import split_words
from bpe.tokenizer import BPETokenizer

IN_USE, SWALLOWED, ABSENT = "in use", "swallowed", "not in the text"


def vocabulary_table(tokenizer: BPETokenizer, lexicon: Lexicon, corpus: str) -> pd.DataFrame:
    """A row a token. A swallowed one appeared in the corpus, and later merges took every use."""
    word_counts = Counter(split_words(corpus, tokenizer.settings))
    uses: Counter[int] = Counter()
    for word, count in zip(
        tokenizer.encoder(word_counts).run().words(), word_counts.values(), strict=True
    ):
        for token in word:
            uses[token] += count
    appeared = set(uses)
    for merge in reversed(tokenizer.merges):
        if merge.id in appeared:
            appeared |= {merge.left, merge.right}
    ids, merges = range(tokenizer.vocab_size), tokenizer.merges
    labels = [lexicon.label(token) for token in ids]
    base = [None] * len(tokenizer.alphabet)
    # The first-strong isolates keep two right-to-left parents from swapping places.
    parents = [" + ".join(_isolated(labels[each]) for each in merge[:2]) for merge in merges]
    return pd.DataFrame(
        {
            "id": ids,
            "token": labels,
            "bytes": [hex_bytes(lexicon.text_bytes(token), longest=24) for token in ids],
            "length": [len(lexicon.text_bytes(token)) for token in ids],
            "step": pd.array([*base, *range(1, len(merges) + 1)], dtype="Int64"),
            "parents": [""] * len(base) + parents,
            "count": pd.array([*base, *(merge.count for merge in merges)], dtype="Int64"),
            "uses": [uses[token] for token in ids],
            "status": [
                IN_USE if uses[token] else SWALLOWED if token in appeared else ABSENT
                for token in ids
            ],
        }
    )


def _isolated(label: str) -> str:
    right_to_left = not label.isascii() and regex.search(r"[\p{bc=R}\p{bc=AL}]", label)
    return f"\u2068{label}\u2069" if right_to_left else label


def with_published_names(table: pd.DataFrame, lexicon: Lexicon) -> pd.DataFrame:
    """Adds each token as GPT-2's own files spell it."""
    table.insert(2, "published", [to_visible(lexicon.spelling(token)) for token in table["id"]])
    return table


def search(table: pd.DataFrame, query: str) -> pd.DataFrame:
    """Rows whose token contains `query`, or whose id or bytes it is. The closest come first."""
    if not query:
        return table
    label = (
        query.replace(" ", "␣").replace("Ġ", "␣")
        if "published" in table
        else query.replace(" ", "␣")
    )
    exact = table["token"].isin([label, "␣" + label]) | (table["bytes"] == query.strip().upper())
    if regex.fullmatch(r"\s*[0-9]{1,9}\s*", query):
        exact |= table["id"] == int(query)
    partial = table["token"].str.lower().str.contains(label.lower(), regex=False)
    return pd.concat([table[exact], table[partial & ~exact].sort_values("length", kind="stable")])
