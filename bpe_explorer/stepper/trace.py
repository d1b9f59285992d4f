"""A trace: the part of a run that the browser is sent."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import ParamSpec

from msgspec import Raw, Struct, json

from bpe.model import Pair
from bpe_explorer.recording.run import AnyRun
from bpe_explorer.server.bundles import Bundle, files_in
from bpe_explorer.server.cache import remember
from bpe_explorer.stepper.blocks import block, figures
from bpe_explorer.stepper.excerpts import Excerpt, View, excerpt
from bpe_explorer.stepper.narration import listed_line
from bpe_explorer.stepper.outline import best_view, outline
from bpe_explorer.stepper.parts import with_parts
from bpe_explorer.tokens.bundles import CHIP_FILES
from bpe_explorer.tokens.cards import Cards, Line, cards_of, tokens_in

P = ParamSpec("P")

STEPPER = Bundle(
    "stepper",
    CHIP_FILES
    + files_in("stepper", "stepper.html stepper.css placement.css panels.js stage.js")
    + files_in("stepper", "beats.css beats.js player.js switches.js visit.js controls.js")
    + files_in("stepper", "stepper.js"),
)
BLOCK = 30  # steps
OFFLINE_STEPS = 500
LISTED_BEFORE = 120  # steps, before the first that is sent
STOPS = 120  # of fast Play


class Listing(Struct):
    """What some steps added to the vocabulary, and the two figures after each."""

    rows: dict[int, Line]
    figures: dict[int, tuple[str, str]]
    cards: Cards


class Wanted(Struct):
    """What a visitor has asked to see, besides the steps around their own."""

    view: View | None = None
    tour: bool = False  # the stops of fast Play
    places: tuple[int, Pair | None] | None = None  # at this step, of every bar and of this pair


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


def stops(steps: range) -> list[int]:
    """Choose the steps that fast Play shows: more of the early ones, in which more happens.

    >>> stops(range(5)), stops(range(50_001))[::20]
    ([1, 2, 3, 4], [1, 268, 1994, 6568, 15377, 29812])
    """
    last = len(steps) - 1
    numbers = range(1, min(STOPS, last) + 1)
    return [steps[max(number, round(last * (number / STOPS) ** 3))] for number in numbers]


def trace(run: AnyRun, step: int, wanted: Wanted, watched: Excerpt | None = None) -> Trace:
    """Return what a visitor at this step can see without asking for more."""
    whole, around = range(run.total + 1), steps_around(step)
    near = whole[around.start : around.stop]
    blocks = [_block_json(run, each, False) for each in _in_blocks(near)]
    if wanted.places:
        asked, picked = wanted.places
        blocks.append(_block_json(run, whole[asked : asked + 1], True, picked))
    views = _excerpts(run, ["places", best_view(run), wanted.view or "places"], watched)
    tour = _listing_json(run, stops(whole)) if wanted.tour else None
    listed = _listing_json(run, _up_to(near))
    return Trace(_outline_json(run, whole), listed, blocks, views, tour)


def offline_trace(run: AnyRun, steps: range, watched: Excerpt | None = None) -> Trace:
    """Return all that anyone could ask for at these steps."""
    return Trace(
        _outline_json(run, steps),
        _listing_json(run, _up_to(steps)),
        [_block_json(run, each, True) for each in _in_blocks(steps)],
        _excerpts(run, ["places", "text", "words"], watched),
        _listing_json(run, stops(steps)),
    )


def _in_blocks(steps: range) -> list[range]:
    return [steps[at : at + BLOCK] for at in range(0, len(steps), BLOCK)]


def _excerpts(run: AnyRun, views: list[View], watched: Excerpt | None) -> dict[View, Raw | Excerpt]:
    found: dict[View, Raw | Excerpt] = {"places": watched} if watched else {}
    return {view: found.get(view) or _excerpt_json(run, view) for view in views}


def _shared_as_json(describe: Callable[P, object]) -> Callable[P, Raw]:
    """Keep a part in the cache as bytes, whose size the cache can tell."""

    @remember
    @wraps(describe)
    def encoded(*arguments: P.args, **keywords: P.kwargs) -> bytes:
        return json.encode(describe(*arguments, **keywords))

    return lambda *arguments, **keywords: Raw(encoded(*arguments, **keywords))


def listing(run: AnyRun, steps: Sequence[int]) -> Listing:
    rows = {done: with_parts(run, listed_line(run, done - 1)) for done in steps}
    cards = cards_of(run.notation, tokens_in(rows.values()))
    return Listing(rows, {done: figures(run, done) for done in steps}, cards)


def _up_to(steps: range) -> range:
    return range(max(1, steps.start - LISTED_BEFORE), steps.stop)


_outline_json = _shared_as_json(outline)
_excerpt_json = _shared_as_json(excerpt)
_listing_json = _shared_as_json(listing)
_block_json = _shared_as_json(block)
