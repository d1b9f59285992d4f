"""A typed list of merges, put to the library's judge, and its verdict in words."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from bpe.checking.following import Followed, Name, Step
from bpe.checking.judging import Judge
from bpe.model import Merge
from bpe.notation import Notation
from bpe.settings import TIE_REASONS, Settings
from bpe_explorer.answers.reading import Entry, could_not_read, quote
from bpe_explorer.answers.spelling import spellings
from bpe_explorer.practice.verdicts import Verdict
from bpe_explorer.server import limits
from bpe_explorer.stepper.narration import pair_line
from bpe_explorer.tokens.cards import Line
from bpe_explorer.tokens.wording import counted, times

HOW_TO_WRITE = "Write one merge on each line, such as “e + s”, with ␣ for a space."
MISTAKES = ("special_tokens", "word_counts")  # causes that are nobody's convention


class Checked(NamedTuple):
    verdict: Verdict
    notation: Notation
    right_steps: int  # before the first that is wrong or unread
    other_settings: Settings | None = None  # under which the whole list would be right


def check_homework(entries: Sequence[Entry], corpus: str, settings: Settings) -> Checked:
    """Judge entries with the columns of `read_merge_list`, by these settings alone."""
    judge, readable = Judge(corpus, settings), list(takewhile(_is_merge, entries))
    steps = judge.numbered(_steps(readable, corpus, settings))
    followed = judge.verdict(steps)
    notation, right_steps = Notation(followed.tokenizer), followed.agreed
    for at, (entry, merge) in enumerate(zip(entries, followed.tokenizer.merges, strict=False)):
        if not _names_its_token(entry, merge, notation):
            return Checked(_unread(entry, ["Its pair makes ", merge.id, "."]), notation, at)
    if not entries:
        return Checked(Verdict("unread", [[HOW_TO_WRITE]]), notation, 0)
    if right_steps == len(entries):
        said = f"Right: {counted(right_steps, 'merge')} checked, and no mistake."
        said += " Training would go on." if judge.would_go_on(followed) else ""
        return Checked(Verdict("right", [[said]]), notation, right_steps)
    entry = entries[right_steps]
    if followed.is_whole:
        return Checked(_unread(entry, [HOW_TO_WRITE]), notation, right_steps)
    verdict = _fault(entry, followed)
    is_all_read = len(readable) == len(entries)
    if not (is_all_read and (hint := judge.hint(steps, followed, limits.BASE_SYMBOLS))):
        return Checked(verdict, notation, right_steps)
    verdict.lines.append([f"Your whole list is what you get if {hint.description}."])
    can_adopt = hint.settings != settings and hint.cause not in MISTAKES
    return Checked(verdict, notation, right_steps, hint.settings if can_adopt else None)


def _is_merge(entry: Entry) -> bool:
    left, right, _, count = entry.cells or ("",) * 4
    return bool(left and right) and (not count or _number(count) is not None)


def _number(cell: str) -> int | None:
    return int(cell) if cell.isdecimal() and len(cell) <= 12 else None


def _steps(entries: Sequence[Entry], corpus: str, settings: Settings) -> list[Step]:
    """List all that each cell may stand for. The judge takes the reading that is right."""
    named = set(map(_name_given, entries))

    @cache
    def is_stray_capital(letter: str) -> bool:
        """Tell whether a letter is a capital only because a phone starts each line with one."""
        is_in_corpus = letter in corpus and not settings.lowercase
        return letter.isupper() and not is_in_corpus and letter.encode() not in named

    def names(cell: str) -> list[Name]:
        # Everyone numbers bytes alike, but not characters.
        token = _number(cell) if settings.base == "bytes" else None
        return [*spellings(cell)] if token is None else [*spellings(cell), token]

    steps = []
    for new_id, entry in enumerate(entries, start=256):
        left, right, _, number = entry.cells
        lefts, count = names(left), _number(number)
        if is_stray_capital(left[0]):
            lefts += spellings(left[0].lower() + left[1:])[:1]
        may_be_its_id = count in (new_id, new_id + len(settings.special_tokens))
        steps.append(
            Step(lefts, names(right), _name_given(entry), None if may_be_its_id else count)
        )
    return steps


def _name_given(entry: Entry) -> Name | None:
    """Return the id or the capital letter by which an entry calls its new token, if it does."""
    left, right, token = entry.cells[:3]
    if (_number(token) or 0) >= 256 and token != left + right:
        return int(token)
    return token.encode() if len(token) == 1 and token.isupper() else None


def _names_its_token(entry: Entry, merge: Merge, notation: Notation) -> bool:
    """Tell whether what an entry puts after its arrow, if anything, fits the merge."""
    token = entry.cells[2]
    # A program that prints a token without quotes makes its spaces look like padding.
    made = notation.spelling(merge.id).strip()
    is_spelled = made in map(bytes.strip, spellings(token))
    return is_spelled or token in ("", str(merge.id), str(merge.count)) or bool(_name_given(entry))


def _fault(entry: Entry, followed: Followed) -> Verdict:
    """Say what is the matter with the first step that does not agree."""
    step, half = f"{followed.agreed + 1:,}", [(quote(entry.cells[followed.unknown_half]), "")]
    if not followed.is_legible:
        reason = f" is not a token of this corpus at step {step}. {HOW_TO_WRITE}"
        return _unread(entry, [half, reason])
    line: Line = [f"Step {step} differs from these rules. "]
    if not followed.theirs:
        return Verdict("wrong", [[*line, "The token ", half, " has not been made yet."]])
    pair, count = followed.theirs
    line += ["Your pair ", *pair_line(*pair)]
    line.append(f" occurs {times(count)}" if count else " does not occur here")
    if followed.is_miscounted:
        line.append(f", and not {times(followed.stated_count or 0)}. The pair itself is right.")
    elif not followed.expected:
        line.append(", and no pair is left to merge.")
    elif followed.loses_tie:
        reason = TIE_REASONS[followed.convention.settings.ties]
        line += [". So does ", *pair_line(*followed.expected[0])]
        line.append(f", which wins the tie because it {reason}.")
    else:
        winner, most = followed.expected
        line += [", but ", *pair_line(*winner), f" occurs {times(most)}."]
    return Verdict("wrong", [line])


def _unread(entry: Entry, reason: Line) -> Verdict:
    return Verdict("unread", [[f"{could_not_read(entry)} ", *reason]])
