"""Which tokenizer? The figures side by side, and what they show."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bpe.app.charts.figures import Cell, Column, Row, Table, bar_cells
from bpe.app.corpus.corpus import Corpus
from bpe.app.picker.lineup import Entrant
from bpe.app.server.spreadsheet import to_csv
from bpe.app.stepper.wording import counted, ratio_text
from bpe.comparison import Measurement

QUOTED = 34  # characters of the new text
BLAME_THE_SETTINGS = (
    "BPE loses text only through its settings: from bytes, with nothing dropped or lowercased, "
    "it loses none."
)


class Score(NamedTuple):
    colour: str
    measured: Measurement
    on_new_text: Measurement | None  # beside the training text, which flatters

    @property
    def name(self) -> str:
        return self.measured.tokenizer

    @property
    def is_lossy(self) -> bool:
        return not all(each.round_trip for each in (self.measured, self.on_new_text) if each)


def score(entrant: Entrant, text: Corpus, new: Corpus | None = None) -> Score:
    return Score(entrant.colour, entrant.measure(text), entrant.measure(new) if new else None)


def winners(scores: Sequence[Score]) -> list[Score]:
    """Those with the fewest tokens, of those that lose no text."""
    sound = [each for each in scores if not each.is_lossy]
    fewest = min((each.measured.tokens for each in sound), default=0)
    return [each for each in sound if each.measured.tokens == fewest]


def verdict(scores: Sequence[Score]) -> tuple[str, str]:
    """Who wins, and why any that seems to has not. One of the scores must be free of loss."""
    best = winners(scores)
    names, fewest = [each.name for each in best], best[0].measured.tokens
    if not fewest:
        return "There is no text to measure.", ""
    *others, last = names
    who = f"{', '.join(others)} and {last} tie for" if others else f"{last} needs"
    claim = f"Without losing text, {who} the fewest tokens: {fewest:,}."
    rival = min(scores, key=lambda each: each.measured.tokens)
    if rival.measured.tokens < fewest:
        fewer = f"The {rival.name} tokenizer needs only {rival.measured.tokens:,}"
        return claim, f"{fewer}, but {_loss(rival)}."
    return claim, "That holds for word only while no word is new." if "word" in names else ""


def _loss(score: Score) -> str:
    if unknown := score.measured.unknown:
        return f"{unknown:,} of those {'is' if unknown == 1 else 'are'} unknown"
    if (new := score.on_new_text) and (unknown := new.unknown):
        verb = "is" if unknown == 1 else "are"
        if unknown == new.tokens:
            return "on new text every token is unknown"
        return f"on new text {counted(unknown, 'token')} in {new.tokens:,} {verb} unknown"
    return f"decoding does not give {'new' if score.measured.round_trip else 'the'} text back"


def score_table(
    scores: Sequence[Score], new: Corpus | None, title: str, summary: str, note: str
) -> Table:
    lossy = [each.is_lossy for each in scores]
    measured = [each.measured for each in scores]
    tokens = bar_cells([each.tokens for each in measured], lossy=lossy)
    sizes = bar_cells([each.vocab_size for each in measured], lossy=lossy, log=True)
    values = [each.compression_ratio for each in measured]
    ratios = bar_cells(values, list(map(ratio_text, values)), lossy=lossy)
    best = winners(scores)
    for each, count, ratio in zip(scores, tokens, ratios, strict=True):
        count.is_best = ratio.is_best = each in best
        count.note = loss_note(each.measured)
    cells: list[list[Cell]] = [tokens, sizes, ratios]
    columns = [
        Column("Tokens", "fewer run faster"),
        Column("Vocabulary size", "log scale"),
        Column("Bytes per token", "compression ratio"),
    ]
    if new:
        unseen = [each.on_new_text for each in scores if each.on_new_text]
        cells.append(bar_cells([each.tokens for each in unseen], lossy=lossy))
        for cell, measurement in zip(cells[-1], unseen, strict=True):
            cell.note = loss_note(measurement)
        columns.append(Column("Tokens on new text", _quoted(new.text)))
    rows = [
        Row(each.name, row, each.colour, "loses text" if each.is_lossy else "")
        for each, *row in zip(scores, *cells, strict=True)
    ]
    if any(each.name == "BPE" and each.is_lossy for each in scores):
        note = f"{note} {BLAME_THE_SETTINGS}".strip()
    return Table(columns, rows, title=title, summary=summary, note=note)


def loss_note(measured: Measurement) -> str:
    if measured.unknown:
        return f"{measured.unknown:,} unknown"
    return "" if measured.round_trip else "round trip ✗"


def _quoted(text: str) -> str:
    opening = " ".join(text[:QUOTED].split())
    return f"“{opening}{'…' if len(text) > QUOTED else ''}”"


def scores_csv(scores: Sequence[Score]) -> bytes:
    # An uploaded file's name could be taken for a formula.
    measured = (each.measured for each in scores)
    rows = [(re.sub(r"^(?=\W)", "'", name), *figures) for name, *figures in measured]
    return to_csv(Measurement._fields, rows)
