"""The one judge of a list of merges. The rules give the verdict, and another convention a hint."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from bpe.checking.conventions import Convention, alternatives
from bpe.checking.following import Followed, Step, follow
from bpe.settings import Settings
from bpe.text.split import count_words

LONG_TEXT = 300_000  # characters. A longer text takes too long to split in every way.
SAMPLE_PARTS, SAMPLE_PART_LENGTH = 50, 1000
SAMPLED_STEPS = 300


class Judge:
    """Judges lists of merges for one text, under one set of rules.

    >>> judge = Judge("ab ab cd cd", Settings(split="words"))
    >>> steps = [Step([b"c"], [b"d"])]
    >>> verdict = judge.verdict(steps)
    >>> verdict.is_whole, judge.hint(steps, verdict).description
    (False, 'a tie goes to the pair that sorts last by its bytes')
    """

    def __init__(self, text: str, settings: Settings) -> None:
        self.text, self.settings = text, settings
        self._words: dict[object, Mapping[str, int]] = {}  # by the way that the text is split

    def verdict(self, steps: Sequence[Step]) -> Followed:
        """Follow the steps under these rules, up to the first that differs."""
        return self._follow(steps, Convention(self.settings))

    def would_go_on(self, verdict: Followed) -> bool:
        """Tell whether training under these rules makes another merge after those that agree."""
        count = verdict.expected[1] if verdict.expected else 0
        return count >= self.settings.min_count and verdict.agreed < self.settings.max_merges

    def hint(
        self, steps: Sequence[Step], verdict: Followed, most_bytes: float = inf
    ) -> Convention | None:
        """Return a convention that differs from the rules in one way and gives the whole list.

        One under which the distinct words hold more than `most_bytes` is not tried.
        """
        if verdict.is_whole:
            return None
        others = self._could_explain(steps, verdict)
        if len(self.text) > LONG_TEXT:
            others = self._with_one_other_split(steps, others)
        for other in others:
            size = len("".join(self._words_under(other.settings)).encode())
            if size <= most_bytes and self._follow(steps, other).is_whole:
                return other
        return None

    def numbered(self, steps: Sequence[Step]) -> list[Step]:
        """Say which ids the new tokens have, where a list leaves that open.

        They start at 256 or after the special tokens, and the ids that the list uses show which.
        """
        names = (name for step in steps for name in (*step.left, *step.right))
        uses_ids = any(isinstance(name, int) and name > 255 for name in names)
        if not (uses_ids and self.settings.special_tokens):
            return list(steps)
        first = 256 + len(self.settings.special_tokens)
        shifted = [step._replace(name=step.name or at) for at, step in enumerate(steps, first)]

        def fit(numbering: list[Step]) -> tuple[int, list[int]]:
            opening = numbering[:SAMPLED_STEPS]
            merges = self._follow(opening, Convention(self.settings, "any_pair")).tokenizer.merges
            return self.verdict(opening).agreed, [merge.count or 0 for merge in merges]

        return max(list(steps), shifted, key=fit)

    def _follow(self, steps: Sequence[Step], convention: Convention) -> Followed:
        # Where training stops is no convention, so a list may go on while there is any pair.
        endless = convention._replace(settings=replace(convention.settings, min_count=1))
        return follow(steps, self.text, endless, self._words_under(convention.settings))

    def _words_under(self, settings: Settings) -> Mapping[str, int]:
        if _splitting(settings) not in self._words:
            self._words[_splitting(settings)] = count_words(self.text, settings)
        return self._words[_splitting(settings)]

    def _could_explain(self, steps: Sequence[Step], verdict: Followed) -> list[Convention]:
        """Return the other conventions, without those that would not change the wrong step."""
        freely = Convention(self.settings, "free_ties")
        only_ties_differ = verdict.loses_tie and self._follow(steps, freely).is_whole
        expected = verdict.expected
        could = dict.fromkeys(("ties", "tie_ids", "free_ties"), only_ties_differ) | {
            "overlaps": expected is not None and expected[0][0] == expected[0][1],
            "base": not self.text.isascii(),
            "special_tokens": any(token in self.text for token in self.settings.special_tokens),
        }
        known = alternatives(self.settings, _marker_in(steps, self.text))
        return [each for each in known if could.get(each.cause or "", True)]

    def _with_one_other_split(
        self, steps: Sequence[Step], others: list[Convention]
    ) -> list[Convention]:
        """Of the conventions that split the text anew, keep the one that suits a sample best."""
        starts = range(0, len(self.text), len(self.text) // SAMPLE_PARTS)
        sample = "".join(self.text[start : start + SAMPLE_PART_LENGTH] for start in starts)

        def fit(convention: Convention) -> tuple[int, int]:
            """Under its own split, a list's pairs all occur, and it leaves no frequent pair."""
            made = follow(steps[:SAMPLED_STEPS], sample, convention._replace(cause="any_pair"))
            return made.agreed, -made.expected[1] if made.expected else 0

        anew = [each for each in others if _splitting(each.settings) != _splitting(self.settings)]
        best = max([Convention(self.settings), *anew], key=fit)
        return [each for each in others if each == best or each not in anew]


def _splitting(settings: Settings) -> object:
    """Return those settings that decide the words, and in which an alternative may differ."""
    return settings.split, settings.pattern, settings.special_tokens


def _marker_in(steps: Sequence[Step], text: str) -> str:
    """Return an end-of-word marker that the steps use and the text lacks, if there is one."""
    rights = [name for step in steps for name in step.right[:1] if isinstance(name, bytes)]
    markers = (marker for marker in ("</w>", "_") if marker not in text)
    return next((m for m in markers if any(name.endswith(m.encode()) for name in rights)), "")
