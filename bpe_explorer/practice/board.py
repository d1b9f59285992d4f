"""The board: words with a button in each gap, as web/board.js draws them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, combinations, cycle, pairwise, zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct

from bpe.model import Pair
from bpe.notation import Notation
from bpe_explorer.recording.evidence import LONGEST_WORD, Place
from bpe_explorer.recording.run import Run
from bpe_explorer.tokens.cards import cards_of
from bpe_explorer.tokens.figures import Figure, Strip
from bpe_explorer.tokens.layout import lay_out

# In characters, with a token's frame and its gap as two. A phone has about 25 to a line.
ROOM_FOR_ALL, ROOM_FOR_A_PART = 330, 230
WIDEST_CHIP = 12
TAG_WIDTH = 4
# The tokens shown before and after the winner. Where it always has the same neighbours, they would
# tie with it, so its places take turns to show one side.
CONTEXTS = [*([(n, n)] for n in (LONGEST_WORD, 3, 2, 1)), [(2, 0), (0, 2)]]


class Button(Struct, rename="camel"):
    action: str
    label: str
    is_enabled: bool = True
    is_primary: bool = False


def draw_words(
    words: Sequence[Sequence[int]], notation: Notation, tags: Sequence[str] = ()
) -> Strip:
    layout = lay_out(words, notation, word_a_line=True, tags=tags)
    return Strip(layout, cards_of(notation, set(layout.symbols)))


class Board(Struct, rename="camel", omit_defaults=True):
    question: str  # changes with all else, so that a late click is known for one
    prompt: str
    words: Strip
    # A click on a gap picks its pair, or joins its two symbols until it is clicked again.
    gaps: Literal["pick", "join", "closed"]
    buttons: list[Button] = []
    score: str = ""
    advice: str = ""
    marked: tuple[int, ...] = ()  # a pair
    joined: list[int] = []  # the gaps that are closed
    typed: str = ""  # an answer that has set those anew
    figures: list[Figure] = []  # beside the words


class Move(Struct):
    """What the browser sends back."""

    question: str
    action: str  # "pick", "join", or a button's
    pair: Pair | None = None
    joined: list[int] = []  # the symbols that are joined to the one before


class Words(NamedTuple):
    places: list[Place]
    is_whole: bool

    @property
    def pairs(self) -> set[Pair]:
        return {pair for place in self.places for pair in pairwise(place.tokens)}

    def drawn(self, notation: Notation) -> Strip:
        words = [place.tokens for place in self.places]
        tags = [f"{'' if place.is_whole else '… '}× {place.frequency:,}" for place in self.places]
        if self.is_whole and all(place.frequency == 1 for place in self.places):
            tags = []
        drawn = draw_words(words, notation, tags)
        drawn.layout.cuts = {}  # so that bytes look alike, whichever character they are a part of
        return drawn


def words_at(run: Run, done: int) -> Words:
    """Return the words after `done` merges, or if they do not fit, some that show the winner."""
    history = run.history
    if len(history.symbols) < 10 * ROOM_FOR_ALL:
        places = [
            Place(tuple(history.tokens(word, done)), (), frequency)
            for word, frequency in enumerate(history.frequencies.tolist())
        ]
        if _width(places, run.notation) <= ROOM_FOR_ALL:
            return Words(places, is_whole=True)
    return Words(_sample(run, done), is_whole=False)


def _sample(run: Run, done: int) -> list[Place]:
    """Choose words that hold the leading pairs, such that counting them finds a right answer."""
    evidence = cache(partial(run.evidence, done=done))
    winner, *runners_up = (leader[:2] for leader in run.steps[done].leaders)

    def is_fair(places: Sequence[Place]) -> bool:
        counts: Counter[Pair] = Counter()
        for place in places:
            for pair in pairwise(place.tokens):
                counts[pair] += place.frequency
        rivals = (pair for pair in counts if counts[pair] >= counts[winner])
        return all(evidence(pair).count == evidence(winner).count for pair in rivals)

    shown = next(filter(is_fair, _selections(evidence(winner).places, run.notation)))
    in_turn = zip_longest(*(evidence(pair).places for pair in runners_up))
    for place in filter(None, chain.from_iterable(in_turn)):
        is_new, more = all(place.tokens != each.tokens for each in shown), (*shown, place)
        if is_new and _width(more, run.notation) <= ROOM_FOR_A_PART and is_fair(more):
            shown = more
    # Among equals the winner's words must not stand first, or together.
    return sorted(shown, key=lambda place: (-place.frequency, hash(place.tokens)))


def _selections(places: Sequence[Place], notation: Notation) -> Iterator[tuple[Place, ...]]:
    """Yield ever fewer of a pair's places, then ever less of each, down to the pair alone."""
    for contexts in CONTEXTS:
        cut = map(_around_its_pair, places, cycle(contexts))
        parts = [part for part in cut if part.is_whole or len(part.tokens) > 2]
        for size in range(len(parts), 0, -1):
            for chosen in combinations(parts, size):
                if size == 1 or _width(chosen, notation) <= ROOM_FOR_A_PART * 0.55:
                    yield chosen
    yield (_around_its_pair(places[0], (0, 0)),)


def _around_its_pair(place: Place, context: tuple[int, int]) -> Place:
    tokens = place.tokens[max(0, place.hits[0] - context[0]) : place.hits[0] + 2 + context[1]]
    return place if tokens == place.tokens else place._replace(tokens=tokens, is_cut_after=True)


def _width(places: Sequence[Place], notation: Notation) -> int:
    labels = (notation.label(token) for place in places for token in place.tokens)
    return sum(min(len(label), WIDEST_CHIP) + 2 for label in labels) + TAG_WIDTH * len(places)
