"""A block: some steps of a run, with all that the browser draws at each."""

from collections.abc import Iterator

from msgspec import Struct

from bpe.comparison import compression_ratio
from bpe_explorer.recording.evidence import Evidence
from bpe_explorer.recording.run import BARS, AnyRun
from bpe_explorer.stepper.evidence_table import (
    EvidenceTable,
    evidence_table,
    table_of_cost,
    table_of_recut,
)
from bpe_explorer.stepper.narration import in_ids, merge_number, narrate, score_text
from bpe_explorer.tokens.cards import Cards, Story, cards_of, tokens_in
from bpe_explorer.tokens.wording import ratio_text


class Bar(Struct, array_like=True):
    table: int  # an index into its block's tables
    figure: str
    length: float  # from 0 to 1


class Frame(Struct, rename="camel", omit_defaults=True):
    """All that is shown at one step."""

    figures: tuple[str, str, str]  # tokens, vocabulary, bytes per token
    bars: list[Bar]
    story: Story
    made: int | None  # the table of what the last step did
    lead: int = 0  # the coming step takes the bars up to this one, whose table is shown
    in_ids: str = ""


class Block(Struct):
    first: int
    frames: list[Frame]
    tables: list[EvidenceTable]
    cards: Cards


def block(run: AnyRun, steps: range) -> Block:
    tables: list[EvidenceTable] = []
    frames = list((_rounds if run.prunings else _merges)(run, steps, tables))
    tokens = tokens_in(line for frame in frames for _, line in frame.story).union(
        *(each.tokens() for each in tables)
    )
    return Block(steps.start, frames, tables, cards_of(run.notation, tokens))


def _merges(run: AnyRun, steps: range, tables: list[EvidenceTable]) -> Iterator[Frame]:
    numbers: dict[Evidence, int] = {}

    def number(evidence: Evidence) -> int:
        if evidence not in numbers:
            numbers[evidence] = len(tables)
            tables.append(evidence_table(evidence, run.notation))
        return numbers[evidence]

    for done in steps:
        step = run.steps[done]
        found = [run.evidence(leader[:2], done) for leader in step.leaders[:BARS]]
        vocab_size = run.tokenizer.vocab_size - (run.total - done if run.is_training else 0)
        yield Frame(
            figures=_figures(run, done, vocab_size),
            bars=_bars(list(map(number, found)), _measures(run, done)),
            story=narrate(run, done, found[0] if found else None),
            made=number(run.evidence((run.merges[done - 1].id,), done)) if done else None,
            in_ids=in_ids(run.merges[done]) if done < run.total else "",
        )


def _measures(run: AnyRun, done: int) -> list[tuple[str, float]]:
    step = run.steps[done]
    if run.kind == "wordpiece":
        return [(score_text(each.score), float(each.score)) for each in step.scored[:-1]]
    if run.kind == "encoding":
        return [(f"merge {merge_number(run, *leader[:2]):,}", 0) for leader in step.leaders]
    return [(f"{count:,}", count) for *_, count in step.leaders]


def _rounds(run: AnyRun, steps: range, tables: list[EvidenceTable]) -> Iterator[Frame]:
    for done in steps:
        pruning, first = run.prunings[done], len(tables)
        tables += (table_of_cost(each, pruning, run.notation) for each in pruning.candidates)
        costs = [(f"+{each.added_loss:,.2f}", each.added_loss) for each in pruning.candidates]
        bars = _bars(list(range(first, len(tables))), costs)
        tables.append(table_of_recut(pruning, run.notation))
        yield Frame(
            figures=_figures(run, done, pruning.size),
            bars=bars,
            story=narrate(run, done),
            made=len(tables) - 1 if done else None,
            lead=max(0, pruning.going_candidates - 1),
        )


def _bars(tables: list[int], measures: list[tuple[str, float]]) -> list[Bar]:
    most = max((value for _, value in measures), default=0) or 1
    return [
        Bar(number, figure, round(value / most, 3))
        for number, (figure, value) in zip(tables, measures, strict=False)
    ]


def _figures(run: AnyRun, done: int, vocab_size: int) -> tuple[str, str, str]:
    tokens = run.steps[done].tokens
    return f"{tokens:,}", f"{vocab_size:,}", ratio_text(compression_ratio(run.text_bytes, tokens))
