"""A block: some steps of a run, with all that the browser draws at each."""

from collections.abc import Iterator

from msgspec import Struct

from bpe.comparison import compression_ratio
from bpe.model import Pair
from bpe_explorer.recording.evidence import Evidence
from bpe_explorer.recording.run import BARS, Run
from bpe_explorer.stepper.evidence_table import (
    EvidenceTable,
    evidence_table,
    table_of_cost,
    table_of_recut,
)
from bpe_explorer.stepper.narration import in_ids, merge_number, narrate, score_text
from bpe_explorer.stepper.parts import with_parts
from bpe_explorer.stepper.reason import coming, happened
from bpe_explorer.tokens.cards import Cards, Line, Story, cards_of, joined, tokens_in
from bpe_explorer.tokens.wording import ratio_text, trip_text


class Bar(Struct, array_like=True):
    table: int  # an index into its block's tables
    figure: str
    length: float  # from 0 to 1


class Frame(Struct, rename="camel", omit_defaults=True):
    """All that is shown at one step."""

    bars: list[Bar]
    reason: tuple[Line, Line]  # what happened, and what comes next
    story: Story  # the working behind it
    made: int | None  # the table of what the last step did
    lead: int = 0  # the coming step takes the bars up to this one, whose table is shown
    in_ids: str = ""
    picked: int | None = None  # the table of a pair that was picked in the text


class Block(Struct):
    first: int
    frames: list[Frame]
    tables: list[EvidenceTable]
    cards: Cards


def block(run: Run, steps: range, every_bar: bool = True, picked: Pair | None = None) -> Block:
    """Describe some steps. Without `every_bar`, only the winner's places are looked for."""
    tables: list[EvidenceTable] = []
    frames = list(
        _rounds(run, steps, tables)
        if run.prunings
        else _merges(run, steps, tables, BARS if every_bar else 1, picked)
    )
    for table in tables:
        table.name = with_parts(run, joined(([token] for token in table.sought), " + "))
    tokens = tokens_in(line for frame in frames for line in frame.reason).union(
        tokens_in(line for frame in frames for _, line in frame.story),
        *(each.tokens() for each in tables),
    )
    return Block(steps.start, frames, tables, cards_of(run.notation, tokens))


def _merges(
    run: Run, steps: range, tables: list[EvidenceTable], searched: int, picked: Pair | None
) -> Iterator[Frame]:
    numbers: dict[Evidence | Pair, int] = {}

    def number(known: Evidence | Pair) -> int:
        if known not in numbers:
            numbers[known] = len(tables)
            if isinstance(known, Evidence):
                tables.append(evidence_table(known, run.notation))
            else:
                tables.append(EvidenceTable(known))
        return numbers[known]

    for done in steps:
        pairs = [leader[:2] for leader in run.steps[done].leaders[:BARS]]
        found = [run.evidence(pair, done) for pair in pairs[:searched]]
        yield Frame(
            bars=_bars([*map(number, found), *map(number, pairs[searched:])], _measures(run, done)),
            reason=_reason(run, done),
            story=_story(run, done, found[0] if found else None),
            made=number(run.evidence((run.merges[done - 1].id,), done)) if done else None,
            in_ids=in_ids(run.merges[done]) if done < run.total else "",
            picked=number(run.evidence(picked, done)) if picked else None,
        )


def _measures(run: Run, done: int) -> list[tuple[str, float]]:
    step = run.steps[done]
    if run.kind == "wordpiece":
        return [(score_text(each.score), float(each.score)) for each in step.scored[:-1]]
    if run.kind == "encoding":
        return [(f"merge {merge_number(run, *leader[:2]):,}", 0) for leader in step.leaders]
    return [(f"{count:,}", count) for *_, count in step.leaders]


def _rounds(run: Run, steps: range, tables: list[EvidenceTable]) -> Iterator[Frame]:
    for done in steps:
        pruning, first = run.prunings[done], len(tables)
        tables += (table_of_cost(each, pruning, run.notation) for each in pruning.candidates)
        costs = [(f"+{each.added_loss:,.2f}", each.added_loss) for each in pruning.candidates]
        bars = _bars(list(range(first, len(tables))), costs)
        tables.append(table_of_recut(pruning, run.notation))
        yield Frame(
            bars=bars,
            reason=_reason(run, done),
            story=_story(run, done),
            made=len(tables) - 1 if done else None,
            lead=max(0, pruning.going_candidates - 1),
        )


def _bars(tables: list[int], measures: list[tuple[str, float]]) -> list[Bar]:
    most = max((value for _, value in measures), default=0) or 1
    return [
        Bar(number, figure, round(value / most, 3))
        for number, (figure, value) in zip(tables, measures, strict=False)
    ]


def _reason(run: Run, done: int) -> tuple[Line, Line]:
    return with_parts(run, happened(run, done)), with_parts(run, coming(run, done))


def _story(run: Run, done: int, evidence: Evidence | None = None) -> Story:
    ratio = ratio_text(compression_ratio(run.text_bytes, run.steps.tokens[done]))
    size = f"{ratio} bytes per token; {trip_text(run.round_trip, run.unknown)}"
    told = [(heading, with_parts(run, line)) for heading, line in narrate(run, done, evidence)]
    return [*told, ("Size", [size])]
