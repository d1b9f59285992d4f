"""How WordPiece cuts one word: the longest token that fits, and on from its end."""

from itertools import groupby, takewhile
from operator import attrgetter

from bpe.notation import Notation, look
from bpe.wordpiece.model import Attempt, WordPiece
from bpe_explorer.encode.grids import Cell, Ladder, Rung, ladder
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.tokens.cards import Line, Part

LISTED_FAILURES = 12
MOST_MATCHES = 30
LONGEST_TRIED = 1000  # bytes of an unknown word, past which its matches are not shown
LONGEST_FAILURE = 36  # bytes


def match_ladder(model: WordPiece, word: str, focus: Focus, notation: Notation) -> Ladder:
    pieces, text = model.cut(word)[focus.within_word], word.encode()
    start, end = pieces[0].start, pieces[-1].end
    is_lost_in_length = pieces[0].token == model.unknown_id and end > LONGEST_TRIED
    every = () if is_lost_in_length else model.attempts(word, start)
    attempts = takewhile(lambda each: each.start < end, every)
    rows: list[Rung] = []
    done: list[Cell] = []
    for at, same in groupby(attempts, attrgetter("start")):
        tried = list(same)
        _, reached, _, token = tried[-1]
        rest = at if token is None else reached
        match = [] if token is None else [Cell(at, reached, [token], mark="pointed")]
        ahead = [Cell(rest, end, look=look(text[rest:end], longest=LONGEST_FAILURE))] * (rest < end)
        label = "no match" if token is None else f"match {len(rows) + 1}"
        rows.append(Rung(label, [*done[-MOST_MATCHES:], *match, *ahead], _failures(tried)))
        done += [Cell(cell.start, cell.end, cell.ids) for cell in match]
    last = [Cell(start, end, [token], mark="new", under=str(token)) for start, end, token in pieces]
    why: Line = []
    if model.is_too_long(word):
        why = [
            f"A word of more than {model.longest_word} characters is unknown, whatever it holds."
        ]
    elif is_lost_in_length:
        why = ["At some place no token fits, so the whole word is unknown."]
    elif rows[-1].label == "no match":
        why = ["There is no going back, so the whole word is unknown."]
    summary = "It takes the longest token that fits, and does the same with the rest."
    skipped = max(0, len(rows) - MOST_MATCHES)
    note = f"The first {skipped:,} matches are left out." if skipped else ""
    rows.append(Rung("tokens", last, why))
    return ladder(rows[skipped:], notation, steps=True, summary=summary, note=note)


def match_reason(left: Part, _right: Part, _at: int) -> Line:
    return [left, " is the longest token that fits from its start."]


def _failures(tried: list[Attempt]) -> Line:
    failed = [each.spelling for each in tried if each.token is None]
    if not failed:
        return []
    longer = ["the longer ones, and "] * (len(failed) > LISTED_FAILURES)
    looks = (look(spelling, longest=LONGEST_FAILURE) for spelling in failed[-LISTED_FAILURES:])
    return ["The vocabulary lacks ", *longer, *(part for each in looks for part in (each, " "))]
