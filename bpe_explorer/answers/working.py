"""The working that answers show between their merges: pair counts, and the corpus as it stands."""

import re
from dataclasses import dataclass, field

from bpe_explorer.answers import phrases
from bpe_explorer.answers.asides import names_an_encoding, speaks_of_merging, words_in
from bpe_explorer.answers.literals import Group
from bpe_explorer.answers.merge_line import read_merges
from bpe_explorer.answers.spelling import MadeSoFar
from bpe_explorer.answers.steps import LONGEST_WORKING, Mention


@dataclass
class Working:
    """What stands under a heading such as `Corpus:`, until a blank line follows some of it."""

    counts_pairs: bool
    lines: list[Mention] = field(default_factory=list)

    def takes(self, line: Mention) -> bool:
        """Not a pair that it has counted already, nor a line unlike those above it."""
        above = self.lines[-LONGEST_WORKING:]
        if line.merge:
            return line.is_tally and all(line.pair != each.pair for each in above)
        if re.fullmatch(r"\W*(?:etc\.?)?", line.written):
            return True
        if self.counts_pairs and any(each.merge for each in above):
            return False
        needs_number = self.counts_pairs or (above and re.search(r"\d", above[0].written))
        return not needs_number or bool(re.search(r"\d", line.written))


def heads_working(heading: str) -> bool:
    """
    >>> heads_working("Corpus after merge 1:"), heads_working("Merges and their counts:")
    (True, False)
    """
    in_order = words_in(heading)
    words = set(in_order)
    if in_order[:1] == ["after"] or words & {"initial", "initially"}:
        return "merges" not in words or "after" in words
    is_about_merges = words & {"merges", "merge", "merged", "rules", "best", "most"}
    is_title = words & {"bpe", "byte", *phrases.TITLE_WORDS}
    is_named = words & phrases.WORKING_WORDS or in_order[:2] in (["count", "pairs"], ["pairs"])
    return bool(is_named) and not is_title and ("after" in words or not is_about_merges)


def heads_pair_counts(heading: str, is_first: bool) -> bool:
    """Of the headings of working. Before the first merge, plain `Counts:` may be the corpus."""
    words = set(words_in(heading))
    is_plain = words & {"counts", "frequencies"} and not words & {"word", "token", "corpus"}
    return bool(words & phrases.PAIR_WORDS or (is_plain and not is_first))


def is_corpus(value: Group) -> bool:
    """`{'h ug': 10, 'p u n': 12}`, which programs print between merges."""
    words = [key for key in value.keys or () if isinstance(key, str)]
    are_counts = all(isinstance(item, int) for item in value.items)
    return are_counts and any(word.count(" ") > 1 for word in words)


def is_working(label: str, text: str) -> bool:
    """A lone pair may be a merge whatever its label, and so may a list after `After 2 merges`."""
    if not (text.strip() and heads_working(label)):
        return False
    merges = read_merges(f"1. {text[:400].strip()}", MadeSoFar())
    if not merges or names_an_encoding(label):
        return True
    has_counts = any(merge.count or merge.number for merge in merges)
    return len(merges) > 1 and (has_counts or not speaks_of_merging(label))
