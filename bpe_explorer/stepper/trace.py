"""A trace: the part of a run that the browser is sent."""

from msgspec import Raw, Struct, json

from bpe_explorer.recording.run import AnyRun
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.cache import remember
from bpe_explorer.stepper.blocks import block
from bpe_explorer.stepper.narration import listed_line
from bpe_explorer.stepper.outline import Watched, outline
from bpe_explorer.stepper.parts import with_parts
from bpe_explorer.tokens.bundles import CHIP_FILES
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in

STEPPER = Bundle(
    "stepper",
    CHIP_FILES
    + files_in("stepper", "stepper.html stepper.css layouts.css panels.js stage.js")
    + files_in("stepper", "beats.css beats.js switches.js contact.js controls.js stepper.js"),
)
BLOCK = 30  # steps
OFFLINE_STEPS = 500
LISTED_STEPS = 1000


class Listing(Struct):
    """The list of merges, from step `first` on."""

    first: int
    rows: list[Line]
    cards: Cards


class Trace(Struct):
    """The large parts are JSON already, so that visitors and neighbouring traces share them."""

    outline: Raw
    listing: Raw
    blocks: list[Raw]


class Source(Struct, rename="camel"):
    """Code to show beside the steps."""

    lines: list[str]
    at_work: list[dict[int, tuple[str, str]]]  # by step and line: a class, and a remark


class Payload(Struct, rename="camel"):
    """What the stepper's script is started with."""

    visit: str  # while it stays the same, the browser owns the step
    start: int
    trace: Trace
    parameter: str = ""  # of the address, if that holds the step
    run: str = ""  # the step belongs to this
    session: str = ""
    source: Source | None = None
    watched: Watched | None = None
    onward: list[str] = []  # the labels of buttons for the end of the run
    offers: list[str] = []  # and of those for every step
    hides_answer: bool = False
    choose_before: int = 0  # at steps before this one, the user may take another pair


def steps_around(step: int) -> range:
    """Return the two nearest blocks.

    The browser asks for more half a block before it would need them.
    """
    last = (step + BLOCK // 2) // BLOCK
    return range(max(0, last - 1) * BLOCK, (last + 1) * BLOCK)


def offline_steps(step: int, total: int) -> range:
    """Choose the steps of an offline copy: from the start, or else around the current one."""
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
    rows = [with_parts(run, listed_line(run, done)) for done in range(before, last)]
    return json.encode(Listing(before + 1, rows, cards_of(run.notation, tokens_in(rows))))


@remember
def _block_json(run: AnyRun, steps: range) -> bytes:
    return json.encode(block(run, steps))
