"""A step in plain words."""

from collections.abc import Iterable

from bpe.app.stepper.evidence import Evidence
from bpe.app.stepper.notation import Lexicon, Line, look
from bpe.app.stepper.run import BARS, AnyRun, Step
from bpe.app.stepper.wording import TIE_REASONS, counted, times
from bpe.encoder import BPE
from bpe.model import Merge

NAMED_TIES = 3
NAMED_WORDS = 5
LONGEST_NAMED = 24  # bytes

Story = list[tuple[str, Line]]  # headed lines


def narrate(run: AnyRun, done: int, evidence: Evidence | None = None) -> Story:
    """What happens once `done` merges are made. `evidence` is the next pair's, if at hand."""
    if done == len(run.merges):
        return _ending(run)
    step, merge = run.steps[done], run.merges[done]
    lines = [("Next", sum_line(merge))]
    if run.is_training:
        evidence = evidence or run.evidence(merge[:2], done)
        lines += [("Count", count_line(evidence, run.lexicon)), ("Why", _why_it_wins(run, step))]
    else:
        lines.append(("Why", _why_it_fires(run, step, merge)))
    count, merged = step.leaders[0][2], step.tokens - run.steps[done + 1].tokens
    if merged != count:
        overlap = f"Counted {count:,}, merged {merged:,}: occurrences overlap, and merging runs "
        lines.append(("Overlap", [overlap + "left to right."]))
    return lines


def pair_line(left: int, right: int) -> Line:
    return [left, " + ", right]


def sum_line(merge: Merge) -> Line:
    return [*pair_line(merge.left, merge.right), " = ", merge.id]


def in_ids(merge: Merge) -> str:
    return f"({merge.left}, {merge.right}) → {merge.id}"


def rule_line(merge: Merge) -> Line:
    return [*sum_line(merge), f"  {in_ids(merge)}"]


def joined(lines: Iterable[Line], separator: str) -> Line:
    return [part for line in lines for part in (separator, *line)][1:]


def merge_number(run: AnyRun, left: int, right: int) -> int:
    model = run.tokenizer.model
    assert isinstance(model, BPE)
    return (model.rank(left, right) or 0) + 1


def _ending(run: AnyRun) -> Story:
    if not run.is_training:
        return [("Done", [f"Encoding ends here: {run.ending}"])]
    before, after = run.steps[0].tokens, run.steps[-1].tokens
    if run.merges:
        merges = counted(len(run.merges), "merge")
        result = f"{merges} took the corpus from {before:,} tokens to {after:,}."
    elif run.settings.max_merges:
        result = "Nothing was merged. BPE needs repeats: add more text, or pick an example."
    else:
        result = "Nothing was merged. Ask for more merges in the settings."
    return [("Done", [f"Training stopped: {run.ending}"]), ("Result", [result])]


def count_line(evidence: Evidence, lexicon: Lexicon) -> Line:
    """A count as the sum over its words."""
    named = evidence.places[: NAMED_WORDS if evidence.words <= NAMED_WORDS else NAMED_WORDS - 1]
    if not all(place.is_whole for place in named):
        where = "one unsplit sequence" if evidence.words == 1 else f"{evidence.words:,} words"
        return [f"It occurs {times(evidence.count)}, in {where}."]
    terms: list[Line] = [
        [look(lexicon.text_of(place.tokens), lexicon.marker, LONGEST_NAMED), f" {place.share:,}"]
        for place in named
    ]
    if rest := evidence.count - sum(place.share for place in named):
        terms.append([f"others {rest:,}"])
    return [f"{evidence.count:,} = ", *joined(terms, " + ")]


def _why_it_wins(run: AnyRun, step: Step) -> Line:
    (_, _, count), *others = step.leaders
    tied = [pair_line(left, right) for left, right, each in others if each == count]
    if not others:
        return ["No other pair occurs as often."]
    if not tied:
        left, right, second = others[0]
        return ["No other pair occurs as often: ", *pair_line(left, right), f" has {second:,}."]
    line: Line = ["Tied with ", *joined(tied[:NAMED_TIES], ", ")]
    if len(tied) > NAMED_TIES:
        line.append(f" and {'at least ' if len(tied) == BARS else ''}{len(tied) - NAMED_TIES} more")
    return [*line, f". This pair wins because it {TIE_REASONS[run.settings.ties]}."]


def _why_it_fires(run: AnyRun, step: Step, merge: Merge) -> Line:
    learned = f"It was learned as merge {merge_number(run, merge.left, merge.right):,}, "
    if len(step.leaders) == 1:
        return [learned + "and no other pair here has a rule."]
    left, right, _ = step.leaders[1]
    return [
        learned + "before ",
        *pair_line(left, right),
        f" (merge {merge_number(run, left, right):,}). The earliest rule goes first, "
        "however long or frequent the others are.",
    ]
