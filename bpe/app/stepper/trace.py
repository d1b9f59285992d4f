"""A trace: the part of a run that the browser is sent. Its steps come in blocks."""

from msgspec import Raw, Struct, json

from bpe.app.server.cache import remember
from bpe.app.stepper.evidence import Evidence, Finder
from bpe.app.stepper.narration import Story, in_ids, merge_number, narrate, pair_line
from bpe.app.stepper.notation import Cards, Line, tokens_in
from bpe.app.stepper.outline import outline
from bpe.app.stepper.run import BARS, AnyRun
from bpe.app.stepper.tally import Tally, tally
from bpe.app.stepper.wording import ratio_text
from bpe.comparison import compression_ratio
from bpe.model import Pair

BLOCK = 30  # steps
OFFLINE_STEPS = 500
LISTED_STEPS = 1000


class Bar(Struct, array_like=True):
    tally: int  # an index into its block's tallies
    figure: str
    length: float  # from 0 to 1


class Frame(Struct, rename="camel", omit_defaults=True):
    """All that is shown at one step."""

    figures: tuple[str, str, str]  # tokens, vocabulary, bytes per token
    bars: list[Bar]  # the first is what happens next
    story: Story
    made: int | None  # the tally of what the last step did
    in_ids: str = ""
    rivals: list[Pair] = []


class Block(Struct):
    first: int
    frames: list[Frame]
    tallies: list[Tally]
    cards: Cards


class Listing(Struct):
    """The list of merges, from step `first` on."""

    first: int
    rows: list[Line]
    cards: Cards


class Trace(Struct):
    """Each part is JSON already, so that visitors and neighbouring traces share it."""

    outline: Raw
    listing: Raw
    blocks: list[Raw]


def steps_around(step: int) -> range:
    """Steps to send, with a block to spare on either side so that the next one is in time."""
    here = step - step % BLOCK
    return range(max(0, here - BLOCK), here + 2 * BLOCK)


def offline_steps(step: int, total: int) -> range:
    """From the start, unless the current step lies further on."""
    last = min(total, OFFLINE_STEPS if step <= OFFLINE_STEPS else step + OFFLINE_STEPS // 2)
    return range(max(0, last - OFFLINE_STEPS), last + 1)


def trace(run: AnyRun, steps: range) -> Trace:
    stop = min(steps.stop, run.total + 1)
    blocks = [range(first, min(first + BLOCK, stop)) for first in range(steps.start, stop, BLOCK)]
    return Trace(
        Raw(_outline_json(run)),
        Raw(_listing_json(run, stop - 1)),
        [Raw(_block_json(run, each)) for each in blocks],
    )


@remember
def _outline_json(run: AnyRun) -> bytes:
    return json.encode(outline(run))


@remember
def _listing_json(run: AnyRun, last: int) -> bytes:
    before = max(0, last - LISTED_STEPS)
    rows = [pair_line(merge.left, merge.right) for merge in run.merges[before:last]]
    return json.encode(Listing(before + 1, rows, run.lexicon.cards(tokens_in(rows))))


@remember
def _block_json(run: AnyRun, steps: range) -> bytes:
    return json.encode(block(run, steps))


def block(run: AnyRun, steps: range) -> Block:
    finder = Finder(run.history)
    numbers: dict[Evidence, int] = {}

    def number(evidence: Evidence) -> int:
        return numbers.setdefault(evidence, len(numbers))

    frames = []
    for done in steps:
        step = run.steps[done]
        found = [finder.evidence(leader[:2], done) for leader in step.leaders[:BARS]]
        bars = [Bar(number(each), *_measure(run, each, found[0])) for each in found]
        vocab_size = run.tokenizer.vocab_size - (run.total - done if run.is_training else 0)
        ratio = ratio_text(compression_ratio(run.text_bytes, step.tokens))
        frames.append(
            Frame(
                figures=(f"{step.tokens:,}", f"{vocab_size:,}", ratio),
                bars=bars,
                story=narrate(run, done, found[0] if found else None),
                made=number(finder.evidence((run.merges[done - 1].id,), done)) if done else None,
                in_ids=in_ids(run.merges[done]) if done < run.total else "",
                rivals=step.rivals,
            )
        )
    tallies = [tally(evidence, run.lexicon) for evidence in numbers]
    tokens = tokens_in(line for frame in frames for _, line in frame.story).union(
        *(each.tokens() for each in tallies), *(pair for frame in frames for pair in frame.rivals)
    )
    return Block(steps.start, frames, tallies, run.lexicon.cards(tokens))


def _measure(run: AnyRun, pair: Evidence, winner: Evidence) -> tuple[str, float]:
    if run.is_training:
        return f"{pair.count:,}", round(pair.count / winner.count, 3)
    return f"merge {merge_number(run, *pair.sought):,}", 0


class Payload(Struct, rename="camel"):
    """What the stepper's script is started with."""

    visit: str  # while it stays the same, the browser owns the step
    start: int
    trace: Trace
    is_compact: bool = False
