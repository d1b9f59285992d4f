"""One student's merges, followed beside the trainer under one set of conventions."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, product

from bpe.merging.trainer import Trainer
from bpe.model import Merge, Pair
from bpe.settings import Settings
from bpe_explorer.answers.reading import Row, could_not_read
from bpe_explorer.answers.spelling import MARKERS
from bpe_explorer.practice import doubts
from bpe_explorer.practice.token_names import Style, TokenNames
from bpe_explorer.practice.verdicts import Verdict, as_typed
from bpe_explorer.stepper.narration import pair_line
from bpe_explorer.tokens.cards import Line
from bpe_explorer.tokens.wording import TIE_REASONS, times

HOW_TO_WRITE = "Correct it in the box or in the table: two tokens, as in e + s, with ␣ for a space."


class Attempt:
    """`agreed` steps are right. `fault` is about the next one, if there is any."""

    def __init__(self, rows: list[Row], word_counts: Mapping[str, int], settings: Settings) -> None:
        self.settings = settings
        self.trainer = Trainer(word_counts, replace(settings, max_merges=len(rows)))
        self.agreed = 0
        self.fault: Verdict | None = None
        self.stopped_at_tie = False
        self._rows, self._words = rows, word_counts
        self._in_corpus = set(self.trainer.tape.right_of)
        self._names = TokenNames(self.trainer.alphabet)
        self._names.style = self._style()
        self._numbers: doubts.Numbers | None = None
        for merge, _, _ in self.trainer.run(self._choose):
            self._in_corpus.add(merge.id)
            self._names.learn(merge)
            self._check_what_is_stated(merge)
            if self.fault:
                break
            self.agreed += 1

    def _style(self) -> Style:
        """Numbers alone are ids, unless the first pair is two digits that the corpus has."""
        cells = [cell for row in self._rows for cell in row.cells[:2]]
        if cells and all(cell.isdecimal() for cell in cells):
            digits = {*"".join(self._words)}
            return "text" if {*cells[:2]} <= digits else "ids"
        return "byte level" if any("Ġ" in cell for cell in cells) else "text"

    def _unread(self, row: Row, advice: str) -> None:
        self.fault = Verdict("unread", [[f"{could_not_read(row)} {advice}"]])

    def _wrong(self, why: Line) -> None:
        """Only if every row so far is surely a merge. Working can agree with training by chance."""
        for step, row in enumerate(self._rows[: self.agreed + 1]):
            if doubts.may_be_working(row, self._words):
                self.agreed = step
                self._unread(row, doubts.IF_IT_IS_WORKING[row.may_be])
                return
        self.fault = Verdict("wrong", [[f"Step {self.agreed + 1:,} goes wrong. ", *why]])

    def _choose(self) -> Pair | None:
        row = self._rows[self.agreed]
        if not row.cells or not all(row.cells[:2]):
            self._unread(row, doubts.IF_IT_IS_WORKING.get(row.may_be, HOW_TO_WRITE))
            return None
        winner = self.trainer.winner()
        meant = list(product(*map(self._likeliest, row.cells[:2])))
        if winner in meant:
            return winner
        if doubt := self._doubt(row, meant, winner):
            self._unread(row, doubt)
        elif winner is None:
            least = times(self.settings.min_count)
            self._wrong([f"Training is over by then: no pair occurs {least}."])
        else:
            self._wrong(self._why_not(meant, winner, row))
        return None

    def _likeliest(self, cell: str) -> list[int]:
        """`_` is a space only where the corpus has no underscore."""
        groups = self._names.meanings(cell)
        return next(
            (each for each in groups if self._in_corpus & {*each}), groups[0] if groups else []
        )

    def _loosely(self, cell: str) -> list[int]:
        return [token for each in doubts.plainly(cell) for token in self._names.all_meanings(each)]

    def _doubt(self, row: Row, meant: list[tuple[int, ...]], winner: Pair | None) -> str:
        """Advice, if the row may not mean what was read."""
        cells = row.cells[:2]
        if winner and winner in product(*map(self._names.all_meanings, cells)):
            return "It may stand for more than one pair. Write ␣ for a space, and ⟨E3⟩ for a byte."
        if any(doubts.has_stray_sign(cell, self._names, self._in_corpus) for cell in cells):
            return HOW_TO_WRITE
        occurs = any(self.trainer.count(*pair) for pair in meant[:8])
        is_our_numbering = self.agreed or (occurs and self.settings.base == "bytes")
        if self._names.style == "ids" and not is_our_numbering:
            return "Your ids may be numbered in another way than ours. Write the tokens as text."
        if occurs:
            return ""
        if any(
            self.trainer.count(*pair) for pair in islice(product(*map(self._loosely, cells)), 64)
        ):
            return doubts.AS_IN_THE_CORPUS
        if not meant and winner and cells[0].encode() == self._names.spelling(*winner):
            return f"It may list new tokens, and not a pair. {HOW_TO_WRITE}"
        if self.agreed and doubts.is_written_twice(row, self._rows[self.agreed - 1]):
            return "It repeats the step before it. If it is the same merge, delete it."
        if self.settings.end_of_word and doubts.may_name_the_marker(cells[1], self._words):
            return f"If it ends in the marker, write that as {self.settings.end_of_word}"
        second = self._rows[1].cells[:2] if row is self._rows[0] and self._rows[1:] else ()
        leads_to_winner = winner and winner in product(*map(self._likeliest, second))
        may_be_header = leads_to_winner and doubts.is_foreign(row, self._words)
        is_odd = may_be_header or doubts.is_odd_one_out(row, self._rows)
        return doubts.LIKE_THE_OTHERS if is_odd else ""

    def _why_not(self, meant: list[tuple[int, ...]], winner: Pair, row: Row) -> Line:
        best = self.trainer.count(*winner)
        instead: Line = [*pair_line(*winner), f" occurs {times(best)}."]
        if not meant:
            stranger = next(cell for cell in row.cells if not self._names.meanings(cell))
            marker, hint = self.settings.end_of_word, ""
            if stranger.endswith(MARKERS) and not (marker and stranger.endswith(marker)):
                hint = f" (the settings have {f'the marker {marker}' if marker else 'no marker'})"
            return [
                as_typed(stranger),
                f" is not a token at this step{hint}. The top pair, ",
                *instead,
            ]
        count, left, right = max((self.trainer.count(*pair), *pair) for pair in meant[:8])
        if count == best:
            self.stopped_at_tie = True
            return [
                *pair_line(left, right),
                " does tie with ",
                *pair_line(*winner),
                f" at {best:,}, but no one tie rule gives your list this far. The rule that fits "
                f"best takes the pair that {TIE_REASONS[self.settings.ties]}.",
            ]
        occurs = f"occurs {times(count)}" if count else "does not occur at this step"
        return [*pair_line(left, right), f" {occurs}, but ", *instead]

    def _check_what_is_stated(self, merge: Merge) -> None:
        row = self._rows[self.agreed]
        token, count, number = row.cells[2:]
        but: Line = ["The pair is right, but ", *pair_line(merge.left, merge.right)]
        if not all(re.fullmatch("[0-9]{0,12}", cell) for cell in (count, number)):
            self._unread(row, "A count is a whole number.")
        elif token and not self._names_token(token, merge.id):
            if merge.id in self._loosely(token):
                self._unread(row, doubts.AS_IN_THE_CORPUS)
            else:
                self._wrong([*but, " makes ", merge.id, "."])
        elif count and int(count) != merge.count:
            self._wrong([*but, f" occurs {times(merge.count or 0)}, not {int(count):,}."])
        elif number:
            self._check_number(row, int(number), merge, but)

    def _check_number(self, row: Row, number: int, merge: Merge, but: Line) -> None:
        count = merge.count or 0
        if self._numbers is None:
            base = len(self.trainer.alphabet)
            self._numbers = doubts.kind_of_numbers(self._rows, self.agreed, count, base)
        if self._numbers == "unclear":
            self._unread(row, doubts.COUNT_OR_ID)
        elif self._numbers == "counts":
            if number != count:
                self._wrong([*but, f" occurs {times(count)}, not {number:,}."])
        elif number != self._numbers + self.agreed:
            self._wrong([*but, f" is number {self._numbers + self.agreed}, not {number:,}."])
        elif self._numbers > 1:
            self._names.call(merge.id, str(number))

    def _names_token(self, cell: str, token: int) -> bool:
        if token in self._names.all_meanings(cell):
            return True
        # Some texts give each new token a name that the corpus lacks, such as Z or X1.
        is_free = not self._in_corpus & {*self._names.all_meanings(cell)}
        if is_name := is_free and cell[0].isupper() and (cell[1:] or "0").isdecimal():
            self._names.call(token, cell)
        return is_name
