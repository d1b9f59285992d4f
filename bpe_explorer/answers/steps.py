"""From the merges that a text mentions to its steps: worked answers say things more than once."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from bpe_explorer.answers.asides import words_in
from bpe_explorer.answers.merge_grammar import Stated, UnreadableError
from bpe_explorer.answers.reading import Aside, Reading

LONGEST_WORKING = 200  # pair counts before one merge


@dataclass
class Mention:
    line: int
    written: str
    merge: Stated | None  # None if the line was not understood
    follows_heading: bool = False
    may_be: Aside = ""

    @property
    def pair(self) -> tuple[str, str] | None:
        return (self.merge.left, self.merge.right) if self.merge else None

    @property
    def step(self) -> int | None:
        return self.merge.step if self.merge else None

    @property
    def is_chosen(self) -> bool:
        return bool(self.merge and (self.merge.is_announced or self.merge.token))

    @property
    def is_tally(self) -> bool:
        """A pair with a count and no more, as in a list of all pairs."""
        return bool(self.merge and (self.merge.count or self.merge.number)) and not self.is_chosen


def steps_in(mentions: list[Mention], reading: Reading) -> list[Mention]:
    """What is left out goes to the reading's skipped lines."""
    steps: list[Mention] = []
    for mention in mentions:
        if working := _working_before(mention, steps):
            _skip(steps[-working:], "working", reading)
            del steps[-working:]
        if not (steps and _restates(mention, steps[-1])):
            steps.append(mention)
    steps = _without_summary(steps, reading)
    _mark_words(steps)
    _mark_counts(steps)
    return _in_order(steps, reading)


def _mark_words(steps: list[Mention]) -> None:
    """`hug = h ug` and `h ug` may show a word as it stands, unless the first step is like that."""

    def form(step: Mention, merge: Stated) -> tuple[bool, ...]:
        return step.is_chosen, step.is_tally, merge.is_token_first, "+" in step.written

    read = [(step, step.merge) for step in steps if step.merge]
    for step, merge in read:
        is_plain = not merge.is_announced and (merge.is_token_first or not merge.token)
        if is_plain and form(step, merge) != form(*read[0]):
            step.may_be = "word"


def _mark_counts(steps: list[Mention]) -> None:
    """Pairs with counts are surely merges only if they are the whole list, and behave like one."""
    last_place = {step.pair: at for at, step in enumerate(steps)}
    for is_tally, same in groupby(enumerate(steps), lambda each: each[1].is_tally):
        run = dict(same)
        comes_again = any(last_place[step.pair] > at for at, step in run.items())
        if is_tally and (comes_again or 1 < len(run) < len(steps) or _is_a_table([*run.values()])):
            for step in run.values():
                step.may_be = "count"


def _is_a_table(tables: list[Mention]) -> bool:
    """A `Counter`, or its numbers go up and down and no row has a token that another makes."""
    if "Counter(" in tables[0].written:
        return True
    merges = [each.merge for each in tables if each.merge]
    numbers = [(len(each), each) for merge in merges for each in [merge.count or merge.number]]
    made = {merge.left + merge.right for merge in merges}
    is_built_up = any({merge.left, merge.right} & made for merge in merges)
    return not is_built_up and sorted(numbers) not in (numbers, numbers[::-1])


def _skip(mentions: list[Mention], reason: str, reading: Reading) -> None:
    for line, written in {mention.line: mention.written for mention in mentions}.items():
        reading.skip(line, written, reason)


def _working_before(chosen: Mention, steps: list[Mention]) -> int:
    """Counts are working if one of them is then chosen, or between two numbered steps."""
    if not (chosen.merge and steps) or chosen.is_tally or steps[-1].is_chosen:
        return 0
    latest = steps[-LONGEST_WORKING:][::-1]
    tables = list(takewhile(lambda each: each.is_tally, latest))
    fewest = 2 if chosen.is_chosen else 3
    if len(tables) >= fewest and any(each.pair == chosen.pair for each in tables):
        return len(tables)
    size = len(list(takewhile(_has_only_counts, latest)))
    before = latest[size].step if size < len(latest) else None
    return size if before is not None and chosen.step == before + 1 else 0


def _has_only_counts(mention: Mention) -> bool:
    is_counted = re.search(r"\D\d", mention.written) and not re.search("[+→>]", mention.written)
    return mention.is_tally or (not mention.merge and bool(is_counted))


def _restates(mention: Mention, earlier: Mention) -> bool:
    """`Best pair: (u, g)` and then `Merge u + g → ug` are one step. `u g` twice is two."""
    merge, first = mention.merge, earlier.merge
    if not (merge and first and mention.pair == earlier.pair):
        return False
    if None not in (merge.step, first.step) and merge.step != first.step:
        return False
    is_reworded = bool(merge.token) != bool(first.token)
    if mention.line != earlier.line:
        words = [set(words_in(each.written)) for each in (mention, earlier)]
        verbs = [bool(each & {"merge", "merged", "merging"}) for each in words]
        has_prose = any(len(word) > 3 for word in words[0] ^ words[1])
        is_reworded = mention.is_chosen and has_prose and (is_reworded or verbs[0] != verbs[1])
    return is_reworded and _take_over(first, merge)


def _take_over(merge: Stated | None, again: Stated | None) -> bool:
    """Add what is said when a merge is stated again, unless the two disagree."""
    if not (merge and again) or (merge.left, merge.right) != (again.left, again.right):
        return False
    try:
        for name in ("token", "count", "number"):
            merge.state(name, getattr(again, name))
    except UnreadableError:
        return False
    return True


def _without_summary(steps: list[Mention], reading: Reading) -> list[Mention]:
    """Worked answers end by listing their merges again."""
    starts = (at for at, each in enumerate(steps) if at and each.pair == steps[0].pair)
    start = next((at for at in starts if steps[at].follows_heading), 0)
    if not start or not steps[0].merge:
        return steps
    worked, summary = steps[:start], steps[start:]
    pairs = zip(worked, summary, strict=False)
    if len(worked) == len(summary) and all(_take_over(a.merge, b.merge) for a, b in pairs):
        _skip(summary, "the same merges again", reading)
        return worked
    summary[0].merge = None
    return steps


def _in_order(steps: list[Mention], reading: Reading) -> list[Mention]:
    """Ranks from 0 give the order, and so do the numbers of steps."""
    ranked = {each.merge.number: each for each in steps if each.merge}
    if ranked.keys() == set(map(str, range(len(steps)))):
        return [ranked[str(rank)] for rank in range(len(steps))]
    numbers = [each.step for each in steps if each.step is not None]
    if not steps or len(numbers) < len(steps):
        return steps
    if min(numbers) <= 1 and sorted(numbers) == [*range(min(numbers), max(numbers) + 1)]:
        return sorted(steps, key=lambda each: each.step or 0)
    # `2. Update the corpus` fills a gap in the numbers. If nothing does, a step is missing.
    others = (re.match(r"(?i)\W*(?:step )?(\d{1,6})\b", each.written) for each in reading.skipped)
    is_filled = any(found and 1 < int(found[1]) < max(numbers) for found in others)
    if numbers[0] <= 1 and all(a < b for a, b in pairwise(numbers)) and not is_filled:
        for each in steps:
            if each.merge and not each.merge.number:
                each.merge.number = str(each.step)
    are_bare = all(re.match(r"\s*(?:\(\d+\)|\d+[\s:,;])", each.written) for each in steps)
    if are_bare and min(numbers) > 1 and all(a >= b for a, b in pairwise(numbers)):
        for each in steps:  # `20 u g`, as `sort | uniq -c` would print it
            if each.merge and not each.merge.count:
                each.merge.count = str(each.step)
    return steps
