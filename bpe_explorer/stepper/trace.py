"""A trace: the part of a run that the browser is sent."""

from collections.abc import Callable, Sequence

from msgspec import Raw, Struct, json

from bpe.model import Pair
from bpe_explorer.recording.run import Run
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.cache import remember
from bpe_explorer.stepper.blocks import block
from bpe_explorer.stepper.excerpts import Excerpt, View, excerpt
from bpe_explorer.stepper.narration import listed_line
from bpe_explorer.stepper.outline import best_view, outline
from bpe_explorer.stepper.parts import with_parts
from bpe_explorer.tokens.bundles import CHIP_FILES
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in

STEPPER = Bundle(
    "stepper",
    CHIP_FILES
    + files_in("stepper", "stepper.html stepper.css placement.css beats.css panels.js stage.js")
    + files_in("stepper", "beats.js player.js visit.js controls.js stepper.js"),
)
BLOCK = 20  # steps
MARGIN = 7  # steps on either side of its own, short of which the browser asks for more
LISTED_BEFORE = 120  # steps, before the first that is sent
STOPS = 120  # of fast Play


class Listing(Struct):
    """What some steps added to the vocabulary, and the tokens and the vocabulary after each."""

    rows: dict[int, Line]
    figures: dict[int, tuple[int, int]]
    cards: Cards


class Wanted(Struct, kw_only=True):
    """What a visitor asks to see, besides the steps around their own. The browser keeps it."""

    views: list[View] = []
    tour: bool = False  # the stops of fast Play
    rivals: bool = False  # the places of every bar at this step, and not only the winner's
    picked: Pair | None = None  # a pair whose places are wanted too


class Trace(Struct):
    """The parts are JSON already, so that visitors and neighbouring traces share them."""

    outline: Raw
    listing: Raw
    blocks: list[Raw]
    excerpts: dict[View, Raw | Excerpt]
    tour: Raw | None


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
    can_watch: bool = False  # whether the user may type a sentence
    onward: list[str] = []  # the labels of buttons for the end of the run, the main one first
    offers: list[str] = []  # and of those for every step
    plays_after: str = ""  # the label of a button whose run plays by itself
    hides_answer: bool = False
    choose_before: int = 0  # at steps before this one, the user may take another pair


def steps_around(step: int, total: int) -> range:
    """Return the one or two blocks that hold a step and its margin."""
    first, last = max(0, step - MARGIN) // BLOCK, (step + MARGIN) // BLOCK
    return range(first * BLOCK, min((last + 1) * BLOCK, total + 1))


def stops(steps: range) -> list[int]:
    """Choose the steps that fast Play shows: more of the early ones, in which more happens.

    >>> stops(range(5)), stops(range(50_001))[::20]
    ([1, 2, 3, 4], [1, 268, 1994, 6568, 15377, 29812])
    """
    last = len(steps) - 1
    numbers = range(1, min(STOPS, last) + 1)
    return [steps[max(number, round(last * (number / STOPS) ** 3))] for number in numbers]


def trace(
    run: Run, step: int, wanted: Wanted, watched: Excerpt | None = None, only: range = range(0)
) -> Trace:
    """Return what can be seen at a step. An offline copy has `only` some steps, with all places."""

    def part(describe: Callable[..., object], *arguments: object) -> Raw:
        return Raw(_as_json(describe, run, *arguments))

    reach = only or range(run.total + 1)
    near = only or steps_around(step, run.total)
    blocks = [part(block, near[at : at + BLOCK], bool(only)) for at in range(0, len(near), BLOCK)]
    if wanted.rivals:
        blocks.append(part(block, range(step, step + 1), True, wanted.picked))
    views: set[View] = {best_view(run), *wanted.views} - {"places"}
    excerpts: dict[View, Raw | Excerpt] = {view: part(excerpt, view) for view in sorted(views)}
    excerpts["places"] = watched or part(excerpt, "places")
    listed = part(listing, range(max(0, near.start - LISTED_BEFORE), near.stop))
    tour = part(listing, stops(reach)) if wanted.tour else None
    return Trace(part(outline, reach), listed, blocks, excerpts, tour)


def listing(run: Run, steps: Sequence[int]) -> Listing:
    rows = {done: with_parts(run, listed_line(run, done - 1)) for done in steps if done}
    figures = {done: (run.steps.tokens[done], run.vocab_size(done)) for done in steps}
    return Listing(rows, figures, cards_of(run.notation, tokens_in(rows.values())))


@remember
def _as_json(describe: Callable[..., object], *arguments: object) -> bytes:
    return json.encode(describe(*arguments))
