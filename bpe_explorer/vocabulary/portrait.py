"""One token: what is known of it, and the merges that built it."""

import math
from collections import deque

from msgspec import Struct

from bpe.notation import Notation, hex_bytes, visible
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.tokens.cards import Cards
from bpe_explorer.tokens.figures import Figure
from bpe_explorer.tokens.layout import Cut, cuts_in
from bpe_explorer.tokens.wording import times
from bpe_explorer.vocabulary.catalogue import catalogue_of, usage_of
from bpe_explorer.vocabulary.wall import LONGEST_WHOLE, opening_of, whole_cards

TREE_TOKENS = 63
SHALLOW_TREE_TOKENS = 3
LONG_TOKEN = 24  # bytes. Two layers under such a token are wider than their panel.


class Branch(Struct, array_like=True):
    token: int
    parents: list["Branch"] = []
    edges: tuple[Cut | None, Cut | None] = (None, None)


class Portrait(Figure, tag="portrait", rename="camel"):
    root: Branch
    facts: list[tuple[str, str]]
    cards: Cards
    first_new: int


def portrait(token: int, chosen: Handle, corpus: Corpus | None) -> Portrait:
    notation, root = chosen.notation, Branch(token)
    waiting, tokens = deque([root]), [token]
    most = TREE_TOKENS if len(notation.spelling(token)) <= LONG_TOKEN else SHALLOW_TREE_TOKENS
    while waiting and len(tokens) < most:
        branch = waiting.popleft()
        branch.parents = list(map(Branch, notation.parents(branch.token)))
        waiting += branch.parents
        tokens += notation.parents(branch.token)
    in_bytes = [bytes([byte]) for byte in notation.text_bytes(token)[:LONGEST_WHOLE]]
    _name_parts(root, 0, cuts_in(opening_of(corpus), in_bytes), notation)
    is_cut = any(notation.parents(branch.token) for branch in waiting)
    return Portrait(
        root,
        _facts(token, chosen, corpus),
        whole_cards(tokens, notation),
        catalogue_of(chosen).first_new,
        title="Where it came from" if root.parents else "The chosen token",
        note="Choose a token at the bottom to see more of the tree." if is_cut else "",
    )


def _name_parts(branch: Branch, start: int, cuts: dict[int, Cut], notation: Notation) -> None:
    """Give edges to a branch that begins `start` bytes into the root, and to those under it."""
    branch.edges = cuts.get(start), cuts.get(start + len(notation.text_bytes(branch.token)))
    for parent in branch.parents:
        _name_parts(parent, start, cuts, notation)
        start += len(notation.text_bytes(parent.token))


def _facts(token: int, chosen: Handle, corpus: Corpus | None) -> list[tuple[str, str]]:
    tokenizer, usage = chosen.tokenizer, corpus and usage_of(chosen, corpus)
    model, facts = tokenizer.model, [("Id", str(token))]
    if token in tokenizer.added_tokens:
        kind = "a special token" if token in tokenizer.special_ids else "an added token"
        facts.append(("Kind", f"{kind}, which was not learned"))
    elif merge := tokenizer.merge_for(token):
        count = f", when the pair occurred {times(merge.count)}" if merge.count else ""
        number = model.made.index(token) + 1
        facts.append(("Made by", f"merge {number:,}{count}"))
        if (step := token - catalogue_of(chosen).first_new + 1) > 0:
            facts.append(("Kind", f"a new token, from step {step:,} of the extension"))
    elif model.log_probs and token != model.unknown_id:
        log_prob = model.log_probs[token]
        facts.append(("Probability", f"{math.exp(log_prob):.3g} (log {log_prob:.2f})"))
    if usage and token in usage.swallowed:
        facts.append(("In the corpus", "swallowed: later merges took every use"))
    elif usage:
        uses = usage.uses[token]
        facts.append(("In the corpus", f"used {times(uses)}" if uses else "never used"))
    if data := chosen.notation.text_bytes(token):
        facts.append(("Bytes", hex_bytes(data, longest=32)))
    if token not in tokenizer.added_tokens and (name := tokenizer.name_in_file(token)) is not None:
        facts.append(("In its file", visible(name)))
    return facts
