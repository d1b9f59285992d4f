"""The verdict on a typed list of merges. It is "wrong" only where that is proved."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from bpe.checking.conventions import Convention, alternatives
from bpe.checking.following import Followed, Name, Step, follow
from bpe.checking.judging import _marker_in as marker_in
from bpe.errors import InputError
from bpe.notation import Notation
from bpe.settings import Settings
from bpe_explorer.answers.reading import Row, could_not_read
from bpe_explorer.answers.spelling import spellings
from bpe_explorer.practice.verdicts import Verdict, as_typed
from bpe_explorer.server import limits
from bpe_explorer.stepper.narration import pair_line
from bpe_explorer.tokens.cards import Line
from bpe_explorer.tokens.wording import counted, times

HOW_TO_WRITE = "Write one merge on each line, as in e + s or 2. es + t → est, with ␣ for a space."


class Checked(NamedTuple):
    verdict: Verdict
    notation: Notation
    settings: Settings  # those that the list follows
    step: int = 0  # the row that the verdict is about, counted from 0


def check_homework(rows: list[Row], corpus: str, settings: Settings) -> Checked:
    """Judge rows with the columns of `read_merge_list`, under the conventions that suit them."""
    unread = [at for at, row in enumerate(rows) if not (row.cells and all(row.cells[:2]))]
    if unread or not rows:
        said = "".join(f"{could_not_read(rows[at])} {rows[at].problem} " for at in unread[:1])
        notation = Notation(follow([], "", Convention(settings)).tokenizer)
        return Checked(Verdict("unread", [[said + HOW_TO_WRITE]]), notation, settings, *unread[:1])
    steps = [_step(row, corpus, settings) for row in rows]
    own = best = follow(steps, corpus, Convention(settings))
    mistake = None
    for convention in alternatives(settings, marker_in(steps, corpus)):
        if best.is_whole:
            break
        with suppress(InputError):  # another split may be past the app's limits
            limits.check_training(corpus, convention.settings)
            other = follow(steps, corpus, convention)
            if convention.cause in ("special_tokens", "word_counts"):
                mistake = mistake or (convention if other.is_whole else None)
            elif other.agreed > best.agreed:
                best = other
    best = own if mistake and not best.is_whole else best
    notation = Notation(best.tokenizer)
    step, verdict = _stated_fault(rows, best, notation) or (best.agreed, _verdict(rows, best))
    if best is not own:
        subject = "Your pairs are right" if best.is_whole else "The steps before it are right"
        verdict.lines.append([f"{subject} if {best.convention.description}."])
        verdict.lines.append([f"Under the settings here, step {own.agreed + 1:,} differs."])
    elif mistake and verdict.outcome == "wrong":
        verdict.lines.append([f"Your whole list is what training gives if {mistake.description}."])
    return Checked(verdict, notation, best.convention.settings, step % len(rows))


def _step(row: Row, corpus: str, settings: Settings) -> Step:
    def names(cell: str) -> list[Name]:
        found: list[Name] = [*spellings(cell)]
        if "_" in cell and "_" not in corpus:  # as some books write a space
            found += spellings(cell.replace("_", "␣"))
        # Everyone numbers bytes alike, but not characters.
        is_id = cell.isdecimal() and len(cell) < 10 and settings.base == "bytes"
        return [*found, int(cell)] if is_id else found

    return Step(names(row.cells[0]), names(row.cells[1]), _name_given(row))


def _name_given(row: Row) -> Name | None:
    """Return the id or the capital letter by which a row calls its new token, if it does."""
    left, right, token = row.cells[:3]
    if token.isdecimal() and len(token) < 10 and int(token) >= 256 and token != left + right:
        return int(token)
    return token.encode() if len(token) == 1 and token.isupper() else None


def _counts_in(rows: list[Row]) -> list[int]:
    return [int(row.cells[3][:12]) for row in rows if row.cells[3].isdecimal()]


def _stated_fault(
    rows: list[Row], best: Followed, notation: Notation
) -> tuple[int, Verdict] | None:
    """Check the new tokens and the counts that the agreeing rows state."""
    may_be_ids = all(later == earlier + 1 for earlier, later in pairwise(_counts_in(rows)))
    for at, (row, merge) in enumerate(zip(rows, best.tokenizer.merges, strict=False)):
        token, count = row.cells[2:]
        # A program that prints a token without quotes makes its spaces look like padding.
        stated = {each.strip() for each in spellings(token) + spellings(token.replace("_", "␣"))}
        is_named = token in ("", str(merge.id)) or _name_given(row)
        if not (is_named or notation.spelling(merge.id).strip() in stated):
            return at, Verdict(
                "unread", [[f"{could_not_read(row)} Its pair makes ", merge.id, "."]]
            )
        if count in ("", str(merge.count)) or best.convention.cause == "overlaps":
            continue
        if not count.isdecimal() or (may_be_ids and not row.written.endswith(")")):
            advice = "Its number may be a count or an id. Write a count as (9), and an id as → 256."
            return at, Verdict("unread", [[f"{could_not_read(row)} {advice}"]])
        fault: Line = [f"Step {at + 1:,} has the right pair, but ", *pair_line(*merge[:2])]
        return at, Verdict("wrong", [[*fault, f" occurs {times(merge.count or 0)}, not {count}."]])
    return None


def _verdict(rows: list[Row], best: Followed) -> Verdict:
    if best.is_whole:
        right = f"Right: {counted(best.agreed, 'merge')} checked, and no mistake."
        goes_on = best.expected and best.agreed < best.convention.settings.max_merges
        return Verdict("right", [[right + " Training would go on." * bool(goes_on)]])
    row, step = rows[best.agreed], f"{best.agreed + 1:,}"
    if not best.theirs:
        stranger = as_typed(row.cells[best.unknown_half or 0])
        reason = f" is not a token of this corpus at step {step}. {HOW_TO_WRITE}"
        return Verdict("unread", [[f"{could_not_read(row)} ", stranger, reason]])
    counts = _counts_in(rows)
    if len({each.cells[:2] for each in rows}) < len(rows) or counts != sorted(counts, reverse=True):
        reason = "A pair repeats or a count rises, so this may be working. Leave only the merges."
        return Verdict("unread", [[f"{could_not_read(row)} {reason}"]])
    pair, count = best.theirs
    wrong: Line = [f"Step {step} goes wrong. ", *pair_line(*pair)]
    wrong.append(f" occurs {times(count)}" if count else " does not occur at this step")
    if not best.expected:
        return Verdict("wrong", [[*wrong, ", and training is over by then."]])
    winner, most = best.expected
    if count == most:  # no convention explains the list, but taking a tied pair is no mistake
        reason = "It takes a tied pair, and the list differs in a second way. Check the settings."
        return Verdict("unread", [[f"Could not judge step {step}. {reason}"]])
    return Verdict("wrong", [[*wrong, ", but ", *pair_line(*winner), f" occurs {times(most)}."]])
