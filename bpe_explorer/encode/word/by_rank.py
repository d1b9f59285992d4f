"""How BPE cuts one word: of the merges that fit, the earliest goes first."""

from itertools import groupby, pairwise
from operator import itemgetter

from msgspec.structs import replace

from bpe.merging.encoder import BPE
from bpe.notation import Notation
from bpe_explorer.encode.grids import Cell, Ladder, Mark, Row, character_cells, ladder
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.tokens.cards import Line

MOST_STEPS = 40
LATER_MERGES = 4


def merge_ladder(model: BPE, word: str, focus: Focus, notation: Notation) -> Ladder:
    if model.is_whole(word):
        row = Row("whole", [Cell(0, 1, model.encode_word(word), mark="new")])
        summary = "A word that is in this vocabulary is taken whole, and no merge is tried."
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
        rows.append(
            Row(
                "",
                [
                    replace(each, start=start + each.start, end=start + each.end)
                    for each in characters
                ],
            )
        )
    for rank, same in groupby(joins[skipped:], itemgetter(0)):
        gaps = [gap for _, gap in same]
        marks: dict[int, Mark] = {before[gap]: "pair-left" for gap in gaps}
        marks |= dict.fromkeys(gaps, "pair-right")
        rows.append(Row(f"merge {rank + 1:,}", cells(marks), _later_merges(model, tokens, rank)))
        for gap in gaps:
            join(rank, gap)
    last = [replace(cell, mark="new", under=str(cell.ids[0])) for cell in cells({})]
    rows.append(Row("tokens", last, ["no merge fits"] if len(last) > 1 else []))
    summary = "Of the merges that fit, the one learned earliest goes first."
    figure = ladder(rows, notation, steps=True, summary=summary)
    figure.note = f"The first {skipped:,} joins are left out." if skipped else ""
    return figure


def _later_merges(model: BPE, tokens: dict[int, int], winner: int) -> Line:
    ranks = {model.rank(*pair) for pair in pairwise(tokens.values())}
    later = sorted(rank for rank in ranks if rank is not None and rank != winner)
    numbers = [f"{rank + 1:,}" for rank in later[:LATER_MERGES]] + ["…"] * (
        len(later) > LATER_MERGES
    )
    return [f"before merge {' · '.join(numbers)}"] if later else []
