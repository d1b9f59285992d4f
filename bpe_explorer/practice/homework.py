"""Check a student's merge list against the corpus, under every convention that could explain it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from bpe.notation import Notation
from bpe.settings import Settings
from bpe.text.split import count_words
from bpe_explorer.answers.reading import Row
from bpe_explorer.answers.spelling import MARKERS
from bpe_explorer.practice.attempt import Attempt
from bpe_explorer.practice.verdicts import Verdict
from bpe_explorer.tokens.cards import Line
from bpe_explorer.tokens.wording import TIE_NAMES, counted


class Checked(NamedTuple):
    verdict: Verdict
    notation: Notation
    settings: Settings  # those that the list follows


def check_homework(rows: list[Row], corpus: str, settings: Settings) -> Checked:
    """`rows` have the columns of `read_merge_list`."""
    attempts = _under_tie_rules(rows, count_words(corpus, settings), settings)
    own = best = attempts[0]
    for others in [settings, *_marker_conventions(rows, settings)]:
        if others != settings and best.fault:
            attempts += _under_tie_rules(rows, count_words(corpus, others), others)
        # The student is taken to follow the conventions that carry their list furthest.
        best = max(attempts, key=lambda attempt: attempt.agreed)
    outcome, lines = best.fault or Verdict("right", [])
    if not rows:
        outcome, lines = "unread", [["Could not read any merge. Write each like this: e + s"]]
    elif best is not own:
        lines = [*lines, *_other_conventions(best, own, attempts)]
    elif outcome == "right":
        lines = [[f"Right: {counted(best.agreed, 'merge')} checked, and no mistake."]]
    elif outcome == "unread" and best.agreed:
        lines = [*lines, [f"Up to there, {counted(best.agreed, 'merge')} checked, and no mistake."]]
    if outcome == "right" and best.agreed < settings.max_merges and best.trainer.winner():
        lines.append(["Training would go on after your last merge."])
    tokenizer = best.trainer.tokenizer()
    pass
    return Checked(Verdict(outcome, lines), Notation(tokenizer), best.settings)


def _under_tie_rules(
    rows: list[Row], word_counts: Mapping[str, int], settings: Settings
) -> list[Attempt]:
    """Another rule can only do better where this one stopped at a tie."""
    first = Attempt(rows, word_counts, settings)
    others = [rule for rule in TIE_NAMES if rule != settings.ties and first.stopped_at_tie]
    return [first, *(Attempt(rows, word_counts, replace(settings, ties=rule)) for rule in others)]


def _marker_conventions(rows: list[Row], settings: Settings) -> Iterator[Settings]:
    """A list that writes a marker may have it as a symbol of its own, or joined to a letter."""
    rights = [row.cells[1] for row in rows if row.cells]
    markers = [settings.end_of_word] if settings.end_of_word else []
    markers += [each for each in MARKERS if len(each) > 1 or settings.split == "words"]
    marker = next((each for each in markers if any(cell.endswith(each) for cell in rights)), "")
    for is_joined in (True, False) if marker else ():
        others = replace(settings, split="words", end_of_word=marker, joined_marker=is_joined)
        if others != settings:
            yield others


def _other_conventions(best: Attempt, own: Attempt, attempts: list[Attempt]) -> list[Line]:
    theirs, ours = best.settings, own.settings
    subject = "Before that, your list" if best.fault else "Your list"
    if replace(theirs, ties=ours.ties) == ours:
        rules = (each.settings.ties for each in attempts if each.agreed == best.agreed)
        named = " or ".join(f"“{TIE_NAMES[rule]}”" for rule in dict.fromkeys(rules))
        return [
            [f"{subject} is right under another tie rule: {named}."],
            [f"It differs from “{TIE_NAMES[ours.ties]}”, set here, at step {own.agreed + 1:,}."],
        ]
    how = "joined to the last letter, as in subword-nmt and CLIP"
    how = how if theirs.joined_marker else "as a symbol of its own"
    rule = f", and the tie rule “{TIE_NAMES[theirs.ties]}”" if theirs.ties != ours.ties else ""
    return [
        [f"{subject} is right with the marker {theirs.end_of_word} {how}{rule}."],
        [f"Under the settings here, it differs at step {own.agreed + 1:,}."],
    ]
