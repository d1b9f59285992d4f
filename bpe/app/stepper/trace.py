"""A block of a walk, as the stepper receives it."""

from typing import Any

from bpe.app.stepper.narration import merge_number, narrate
from bpe.app.stepper.walk import BARS, Walk
from bpe.app.stepper.wording import TIE_NAMES, ratio_text, trip_text
from bpe.comparison import compression_ratio

STRIDE = 30
OFFLINE_MERGES = 500
LISTED_MERGES = 1000


def block_around(step: int) -> range:
    """Steps to send, with a stride to spare on either side so that the next block is in time."""
    here = step - step % STRIDE
    return range(max(0, here - STRIDE), here + 2 * STRIDE + 1)


def offline_block(step: int, total: int) -> range:
    """From the start, unless the current step lies further on."""
    last = min(total, OFFLINE_MERGES if step <= OFFLINE_MERGES else step + OFFLINE_MERGES // 2)
    return range(max(0, last - OFFLINE_MERGES), last + 1)


def trace(walk: Walk, block: range) -> dict[str, Any]:
    first, last = block.start, min(block.stop - 1, len(walk.merges))
    steps = [_step(walk, done) for done in range(first, last + 1)]
    listed_from = max(0, last - LISTED_MERGES)
    listed = walk.merges[listed_from : last + 1]
    closings = {gap for sheet in walk.sheets.values() for gap in sheet["gaps"] + sheet["beyond"]}
    made = {step: walk.merges[step - 1].id for step in sorted(closings) if step > 0}
    tokens = {*made.values(), *(merge.id for merge in listed)}
    for sheet in walk.sheets.values():
        tokens.update(sheet["symbols"])
    for done in range(first, last + 1):
        for pair in (*walk.steps[done].leaders, *walk.steps[done].rivals):
            tokens.update(pair[:2])
    return {
        "isTraining": walk.is_training,
        "view": "words" if _is_a_table(walk) else "text",
        "total": len(walk.merges),
        "first": first,
        "steps": steps,
        "listedFrom": listed_from,
        "listed": [merge.id for merge in listed],
        "made": made,
        "sheets": walk.sheets,
        "cards": walk.lexicon.cards(tokens),
        "roundTrip": trip_text(walk.round_trip, walk.unknown),
        "rivals": [(TIE_NAMES[rule], parting) for rule, parting in walk.partings.items()],
    }


def _is_a_table(walk: Walk) -> bool:
    """Whether a few words repeat so often that they are best seen with their counts."""
    words = walk.sheets["words"]
    is_short = "note" not in words and len(words["lines"]) <= 12
    return is_short and walk.steps[0].tokens >= 3 * len(words["symbols"])


def _step(walk: Walk, done: int) -> dict[str, Any]:
    step, tokenizer = walk.steps[done], walk.tokenizer
    leaders = step.leaders[:BARS]
    if walk.is_training:
        vocab_size = len(tokenizer.alphabet) + done
        bars = [(*pair, f"{count:,}", round(count / leaders[0][2], 3)) for *pair, count in leaders]
    else:
        vocab_size = tokenizer.vocab_size
        bars = [
            (left, right, f"merge {merge_number(walk, left, right):,}", 0)
            for left, right, _ in leaders
        ]
    ratio = ratio_text(compression_ratio(walk.text_bytes, step.tokens))
    return {
        "figures": (f"{step.tokens:,}", f"{vocab_size:,}", ratio),
        "bars": bars,
        "story": narrate(walk, done),
        "rivals": step.rivals,
    }
