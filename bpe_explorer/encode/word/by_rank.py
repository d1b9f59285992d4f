"""How BPE cuts one word: of the merges that fit, the earliest goes first."""

from itertools import groupby, pairwise
from operator import itemgetter

from msgspec.structs import replace

from bpe.merging.model import BPE
from bpe.model import Model
from bpe.notation import Notation
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.grids import Cell, Ladder, Mark, Rung, character_cells, ladder
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.tokens.cards import Line, Part
from bpe_explorer.tokens.layout import cuts_between

MOST_STEPS = 40


def merge_ladder(model: BPE, word: str, focus: Focus, notation: Notation) -> Ladder:
    if model.needs_lookup(word):
        row = Rung("whole", [Cell(0, 1, model.encode_word(word), mark="new")])
        summary = "This word is a token already, so it is looked up whole. No merges build it."
        return ladder([row], notation, steps=False, summary=summary)
    symbols, joins = model.alphabet.encode(word), list(model.steps(word))
    edges = sorted(set(range(len(symbols) + 1)) - {gap for _, gap in joins})
    start, end = edges[focus.within_word.start], edges[focus.within_word.stop]
    # No merge crosses the edge of a final token, so those inside happen as they would alone.
    joins = [(rank, gap) for rank, gap in joins if start < gap < end]
    tokens = dict(enumerate(symbols[start:end], start))  # by their first symbol
    skipped = max(0, len(joins) - MOST_STEPS)
    before = {gap: gap - 1 for gap in range(start + 1, end + 1)}
    after = {gap: gap + 1 for gap in range(start, end)}

    def join(rank: int, gap: int) -> None:
        left, right = before[gap], after[gap]
        tokens[left], after[left], before[right] = model.merges[rank].id, right, left
        del tokens[gap]

    def cells(marks: dict[int, Mark]) -> list[Cell]:
        return [
            Cell(at, after[at], [token], mark=marks.get(at, "")) for at, token in tokens.items()
        ]

    for rank, gap in joins[:skipped]:
        join(rank, gap)
    rows = []
    characters = character_cells([notation.text_bytes(token) for token in tokens.values()])
    if not skipped and len(characters) < len(tokens):
        shifted = [replace(c, start=start + c.start, end=start + c.end) for c in characters]
        rows.append(Rung("", shifted))
    for rank, same in groupby(joins[skipped:], itemgetter(0)):
        gaps = [gap for _, gap in same]
        marks: dict[int, Mark] = {before[gap]: "pair-left" for gap in gaps}
        marks |= dict.fromkeys(gaps, "pair-right")
        why = _why_first(model, list(tokens.values()), rank, notation)
        rows.append(Rung(f"merge {rank + 1:,}", cells(marks), why))
        for gap in gaps:
            join(rank, gap)
    last = [replace(cell, mark="new", under=str(cell.ids[0])) for cell in cells({})]
    why_last: Line = ["No merge fits these, so they are the tokens."] if len(last) > 1 else []
    rows.append(Rung("tokens", last, why_last))
    summary = "Of the merges that fit, the one learned earliest goes first."
    if joins and model.is_whole(word):
        summary = "This word is looked up as one token. These merges built it."
    note = f"The first {skipped:,} joins are left out." if skipped else ""
    return ladder(rows, notation, steps=True, summary=summary, note=note)


def whole_words_note(model: BPE, encoding: Encoding) -> str:
    """Say so if the model looks words up, since the steps show it merging them."""
    whole = [model.is_whole(word) for word in set(encoding.words) if isinstance(word, str)]
    if not any(whole):
        return ""
    which = "Each word here is a token" if all(whole) else "Some words here are tokens"
    return (
        f"{which} already, and this tokenizer looks such a word up whole. "
        "The steps show how merges built it."
    )


def merge_reason(whole: Model, left: Part, right: Part, _: int) -> Line:
    """Explain a cut inside a word. `whole` has all merges, if only the first are in use."""
    if whole.unknown_id in (left.id, right.id):
        return ["A character that the vocabulary lacks merges with nothing."]
    if (rank := whole.rank(left.id, right.id)) is not None:
        return [f"Merge {rank + 1:,} would join them, but it is past the merges in use."]
    return ["The tokenizer has learned no merge for these two."]


def _why_first(model: BPE, tokens: list[int], winner: int, notation: Notation) -> Line:
    """Name a merge and its rival: one that wants the same token, or else the next in order."""
    ranks = enumerate(model.rank(*pair) for pair in pairwise(tokens))
    fitting = {at: rank for at, rank in ranks if rank is not None}
    won = [at for at, rank in fitting.items() if rank == winner]
    others = [at for at, rank in fitting.items() if rank != winner]
    cuts = cuts_between([notation.text_bytes(token) for token in tokens])

    def pair(at: int) -> Line:
        left, right = (Part(tokens[n], (cuts.get(n), cuts.get(n + 1))) for n in (at, at + 1))
        return [left, " + ", right]

    if not others:
        return [*pair(won[0]), " is the only merge that fits."]
    rival = min(
        [at for at in others if at - 1 in won or at + 1 in won] or others, key=fitting.__getitem__
    )
    its_rank = f", which is merge {fitting[rival] + 1:,}."
    return [*pair(won[0]), " goes before ", *pair(rival), its_rank]
