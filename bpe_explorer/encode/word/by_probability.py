"""How Unigram cuts one word: along the likeliest path through its lattice."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bpe.notation import Notation
from bpe.unigram.model import Edge, Lattice, Path, Unigram
from bpe_explorer.encode.grids import Cell, Ladder, Mark, Rung, ladder
from bpe_explorer.encode.word.boundaries import Reason
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.tokens.cards import Line, Part
from bpe_explorer.tokens.layout import Cut, cuts_between, starts_inside_a_character

CONTEXT_TOKENS = 100  # on each side, in which other ways around a cut are sought
MOST_LANES = 16
TIE = 1e-9  # sums in another order differ by less
LONGEST_DRAWN = 80  # bytes


class Detour(NamedTuple):
    """The likeliest path that does not cut at some place."""

    token: Part  # the one that spans that place
    loss: float  # in log probability, against the best path


def score(log_prob: float) -> str:
    return f"{log_prob:.2f}".replace("-", "−")


def _stretch(model: Unigram, word: str, focus: Focus, context: int) -> tuple[int, Lattice]:
    """Return the start and the lattice of a stretch around the focus.

    Between two cuts, the best path is best by itself.
    """
    pieces, text, within = model.cut(word), word.encode(), focus.within_word
    around = pieces[max(0, within.start - context) : within.stop + context]
    cuts = {0, *(end for _, end, _ in pieces if not starts_inside_a_character(text[end : end + 1]))}
    start = max(cut for cut in cuts if cut <= around[0].start)
    end = min(cut for cut in cuts if cut >= around[-1].end)
    return start, model.lattice(text[start:end].decode())


def _cuts(word: str, offset: int, path: Path) -> dict[int, Cut]:
    """Return the gaps inside characters along a path, by their byte in its stretch."""
    return cuts_between([bytes([byte]) for byte in word.encode()[offset:][: path.edges[-1].end]])


def lattice_ladder(model: Unigram, word: str, focus: Focus, notation: Notation) -> Ladder:
    offset, (edges, best, runner_up) = _stretch(model, word, focus, context=0)
    summary = "The cut whose log probabilities have the highest sum wins."
    if best.edges[-1].end > LONGEST_DRAWN and len(best.edges) > LONGEST_DRAWN // 4:
        ids = model.encode_word(word)[focus.within_word]
        plain = [Cell(at, at + 1, [token], mark="new") for at, token in enumerate(ids)]
        note: Line = ["This stretch is too long to draw its lattice."]
        return ladder([Rung("likeliest", plain, note)], notation, steps=False, summary=summary)
    marks: dict[Edge, Mark] = dict.fromkeys(runner_up.edges if runner_up else (), "pointed")
    marks |= dict.fromkeys(best.edges, "new")
    cuts = _cuts(word, offset, best)

    def cells(edges: Iterable[Edge], mark: Mark = "") -> list[Cell]:
        return [
            Cell(
                each.start,
                each.end,
                [each.token],
                mark=mark or marks.get(each, ""),
                under=score(each.log_prob),
                cuts={side: cuts[at] for side, at in enumerate(each[:2]) if at in cuts},
            )
            for each in edges
        ]

    rows = [Rung("likeliest", cells(best.edges), detail=f"sum {score(best.log_prob)}")]
    if runner_up:
        total = f"sum {score(runner_up.log_prob)}"
        rows.append(Rung("runner-up", cells(runner_up.edges, "pointed"), detail=total))
    lanes = _lanes(edges) if runner_up else []
    rows += [Rung("lattice", cells(lane), detail="all that fit") for lane in lanes[:1]]
    rows += [Rung("", cells(lane)) for lane in lanes[1:MOST_LANES]]
    notes = [_verdict(best, runner_up)]
    if left_out := sum(map(len, lanes[MOST_LANES:])):
        notes.append(f"{left_out:,} more tokens fit.")
    if any(edge.token == model.unknown_id for edge in best.edges):
        then = "is spelled in bytes" if model.byte_fallback else "joins any unknown beside it"
        notes.append(f"A character with no token scores lowest of all, and then {then}.")
    return ladder(rows, notation, steps=False, summary=summary, note=" ".join(notes))


def _verdict(best: Path, runner_up: Path | None) -> str:
    if not runner_up:
        return "There is only one way to cut it."
    if best.log_prob - runner_up.log_prob < TIE:
        return "The two are equally likely. In a tie, the longer last token wins."
    ours, theirs = math.exp(best.log_prob), math.exp(runner_up.log_prob)
    return f"As probabilities, that is {ours:.4g} against {theirs:.4g}." if theirs else ""


def _lanes(edges: list[Edge]) -> list[list[Edge]]:
    """Return rows in which no two overlap, with the short ones on top."""
    lanes: list[list[Edge]] = []
    for edge in sorted(edges, key=lambda edge: (edge.end - edge.start, edge.start)):
        for lane in lanes:
            if all(other.end <= edge.start or edge.end <= other.start for other in lane):
                lane.append(edge)
                break
        else:
            lanes.append([edge])
    return lanes


def path_reasons(model: Unigram, word: str, focus: Focus) -> Reason:
    """Return a function that explains each cut between two of the word's tokens."""
    pieces, around = model.cut(word), _detours(model, word, focus)

    def reason(_left: Part, _right: Part, at: int) -> Line:
        if pieces[at].start not in around:
            return ["This character has no token, so it is spelled a byte at a time."]
        if (detour := around[pieces[at].start]) is None:
            return ["No token of the vocabulary spans this place."]
        tie, loss = "is just as likely, and loses the tie", f"scores {detour.loss:.3g} lower"
        verdict = tie if detour.loss < TIE else loss
        return ["The best path with no cut here, through ", detour.token, f", {verdict}."]

    return reason


def _detours(model: Unigram, word: str, focus: Focus) -> dict[int, Detour | None]:
    """Find the best path that avoids each cut near the focus, by the cut's byte.

    It is None where no token spans the cut.
    """
    offset, (edges, best, _) = _stretch(model, word, focus, CONTEXT_TOKENS)
    to, onward = {0: 0.0}, {best.edges[-1].end: 0.0}
    for start, end, _, log_prob in edges:
        to[end] = max(to.get(end, -math.inf), to[start] + log_prob)
    for start, end, _, log_prob in reversed(edges):
        onward[start] = max(onward.get(start, -math.inf), log_prob + onward[end])
    found: dict[int, Detour | None] = {offset + edge.end: None for edge in best.edges}
    cuts = _cuts(word, offset, best)
    for start, end, token, log_prob in edges:
        part = Part(token, (cuts.get(start), cuts.get(end)))
        detour = Detour(part, best.log_prob - (to[start] + log_prob + onward[end]))
        for cut in found.keys() & range(offset + start + 1, offset + end):
            found[cut] = min(found[cut] or detour, detour, key=lambda each: each.loss)
    return found
