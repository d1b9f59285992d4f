"""A step in plain words."""

from collections.abc import Iterable

from bpe.app.stepper.notation import Line, look
from bpe.app.stepper.walk import BARS, Step, Walk
from bpe.app.stepper.wording import TIE_REASONS, counted, times
from bpe.tokenizer import Merge

NAMED_TIES = 3
LONGEST_SOURCE = 24  # bytes


def narrate(walk: Walk, done: int) -> list[tuple[str, Line]]:
    """Headed lines on what happens once `done` merges are made."""
    if done == len(walk.merges):
        return _ending(walk)
    step, merge = walk.steps[done], walk.merges[done]
    lines = [("Next", rule_line(merge))]
    if walk.is_training:
        lines += [("Count", _count(walk, step)), ("Why", _why_it_wins(walk, step))]
    else:
        lines.append(("Why", _why_it_fires(walk, step, merge)))
    count, merged = step.leaders[0][2], step.tokens - walk.steps[done + 1].tokens
    if merged != count:
        overlap = f"Counted {count:,}, merged {merged:,}: occurrences overlap, and merging runs "
        lines.append(("Overlap", [overlap + "left to right."]))
    return lines


def pair_line(left: int, right: int) -> Line:
    return [left, " + ", right]


def rule_line(merge: Merge) -> Line:
    in_ids = f"  ({merge.left}, {merge.right}) → {merge.id}"
    return [*pair_line(merge.left, merge.right), " = ", merge.id, in_ids]


def joined(lines: Iterable[Line], separator: str) -> Line:
    return [part for line in lines for part in (separator, *line)][1:]


def merge_number(walk: Walk, left: int, right: int) -> int:
    return walk.tokenizer.rules[left, right] - len(walk.tokenizer.alphabet) + 1


def _ending(walk: Walk) -> list[tuple[str, Line]]:
    if not walk.is_training:
        return [("Done", [f"Encoding ends here: {walk.ending}"])]
    before, after = walk.steps[0].tokens, walk.steps[-1].tokens
    if walk.merges:
        merges = counted(len(walk.merges), "merge")
        result = f"{merges} took the corpus from {before:,} tokens to {after:,}."
    elif walk.tokenizer.settings.max_merges:
        result = "Nothing was merged. BPE needs repeats: add more text, or pick an example."
    else:
        result = "Nothing was merged. Ask for more merges in the settings."
    return [("Done", [f"Training stopped: {walk.ending}"]), ("Result", [result])]


def _count(walk: Walk, step: Step) -> Line:
    count = step.leaders[0][2]
    if walk.tokenizer.settings.split == "none":
        return [f"The pair occurs {times(count)} in the text, which is one unsplit sequence."]
    terms: list[Line] = [
        [look(word.encode(), walk.lexicon.marker, LONGEST_SOURCE), f" {share:,}"]
        for word, share in step.sources
    ]
    if step.other_sources:
        rest = count - sum(share for _, share in step.sources)
        terms.append([f"others {rest:,}"])
    return [f"{count:,} = ", *joined(terms, " + ")]


def _why_it_wins(walk: Walk, step: Step) -> Line:
    (_, _, count), *others = step.leaders
    tied = [pair_line(left, right) for left, right, each in others if each == count]
    if not tied:
        return ["No other pair occurs as often."]
    line: Line = ["Tied with ", *joined(tied[:NAMED_TIES], ", ")]
    if len(tied) > NAMED_TIES:
        line.append(f" and {'at least ' if len(tied) == BARS else ''}{len(tied) - NAMED_TIES} more")
    return [*line, f". This pair wins because it {TIE_REASONS[walk.tokenizer.settings.ties]}."]


def _why_it_fires(walk: Walk, step: Step, merge: Merge) -> Line:
    learned = f"It was learned as merge {merge_number(walk, merge.left, merge.right):,}, "
    if len(step.leaders) == 1:
        return [learned + "and no other pair here has a rule."]
    left, right, _ = step.leaders[1]
    return [
        learned + "before ",
        *pair_line(left, right),
        f" (merge {merge_number(walk, left, right):,}). The earliest rule goes first, "
        "however long or frequent the others are.",
    ]
