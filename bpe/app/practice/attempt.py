"""One student's merges, followed beside the trainer under one set of conventions."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, product

from bpe.app.answers.reading import Row, could_not_read
from bpe.app.answers.spelling import MARKERS
from bpe.app.practice.doubts import (
    AS_IN_THE_CORPUS,
    has_stray_sign,
    is_foreign,
    is_odd_one_out,
    is_written_twice,
    may_name_the_marker,
    plainly,
)
from bpe.app.practice.token_names import Style, TokenNames
from bpe.app.practice.verdicts import Outcome, Verdict, as_typed
from bpe.app.stepper.narration import pair_line
from bpe.app.stepper.notation import Line
from bpe.app.stepper.wording import TIE_REASONS, times
from bpe.model import Merge, Pair
from bpe.settings import Settings
from bpe.trainer import Trainer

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
        self._has_numbers = False
        self._first_number: int | None = None  # if the numbers are ranks or ids, and not counts
        for merge, _, _ in self.trainer.run(self._choose):
            self._in_corpus.add(merge.id)
            self._names.learn(merge)
            self._check_what_is_stated(merge)
            if self.fault:
                break
            self.agreed += 1

    def _style(self) -> Style:
        cells = [cell for row in self._rows for cell in row.cells[:2]]
        if cells and all(cell.isdecimal() for cell in cells):
            first = [self._names.meanings(cell) for cell in cells[:2]]
            is_text = all(
                len(each) > 1 or len(cell) == 1 for each, cell in zip(first, cells, strict=False)
            )
            return (
                "text"
                if is_text and all(each and each[0][0] in self._in_corpus for each in first)
                else "ids"
            )
        return "byte level" if any("Ġ" in cell for cell in cells) else "text"

    def _stop(self, outcome: Outcome, line: Line) -> None:
        lead = [f"Step {self.agreed + 1:,} goes wrong. "] if outcome == "wrong" else []
        self.fault = Verdict(outcome, [[*lead, *line]])

    def _choose(self) -> Pair | None:
        row = self._rows[self.agreed]
        if not row.cells or not all(row.cells[:2]):
            self._stop("unread", [f"{could_not_read(row)} {HOW_TO_WRITE}"])
            return None
        winner = self.trainer.winner()
        meant = list(product(*map(self._likeliest, row.cells[:2])))
        if winner in meant:
            return winner
        if doubt := self._doubt(row, meant, winner):
            self._stop("unread", [f"{could_not_read(row)} {doubt}"])
        elif winner is None:
            least = times(self.settings.min_count)
            self._stop("wrong", [f"Training is over by then: no pair occurs {least}."])
        else:
            self._stop("wrong", self._why_not(meant, winner, row))
        return None

    def _likeliest(self, cell: str) -> list[int]:
        """`_` is a space only where the corpus has no underscore."""
        groups = self._names.meanings(cell)
        return next(
            (each for each in groups if self._in_corpus & {*each}), groups[0] if groups else []
        )

    def _loosely(self, cell: str) -> list[int]:
        return [token for each in plainly(cell) for token in self._names.all_meanings(each)]

    def _doubt(self, row: Row, meant: list[tuple[int, ...]], winner: Pair | None) -> str:
        """Advice, if the row may not mean what was read."""
        cells = row.cells[:2]
        if winner and winner in product(*map(self._names.all_meanings, cells)):
            return "It may stand for more than one pair. Write ␣ for a space, and ⟨E3⟩ for a byte."
        if any(has_stray_sign(cell, self._names, self._in_corpus) for cell in cells):
            return HOW_TO_WRITE
        if any(self.trainer.count(*pair) for pair in meant[:8]):
            return ""
        if any(
            self.trainer.count(*pair) for pair in islice(product(*map(self._loosely, cells)), 64)
        ):
            return AS_IN_THE_CORPUS
        if not meant and winner and cells[0].encode() == self._names.spelling(*winner):
            return f"It may list new tokens, and not a pair. {HOW_TO_WRITE}"
        if self.agreed and is_written_twice(row, self._rows[self.agreed - 1]):
            return "It repeats the step before it. If it is the same merge, delete it."
        if self.settings.end_of_word and may_name_the_marker(cells[1], self._words):
            return f"If it ends in the marker, write that as {self.settings.end_of_word}"
        second = self._rows[1].cells[:2] if row is self._rows[0] and self._rows[1:] else ()
        may_be_header = winner and winner in product(*map(self._likeliest, second))
        if (may_be_header and is_foreign(row, self._words)) or is_odd_one_out(row, self._rows):
            return "If it is no merge, delete it. If it is, write it like the others."
        return ""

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
            self._stop("unread", [f"{could_not_read(row)} A count is a whole number."])
        elif token and not self._names_token(token, merge.id):
            if merge.id in self._loosely(token):
                self._stop("unread", [f"{could_not_read(row)} {AS_IN_THE_CORPUS}"])
            else:
                self._stop("wrong", [*but, " makes ", merge.id, "."])
        elif count and int(count) != merge.count:
            self._stop("wrong", [*but, f" occurs {times(merge.count or 0)}, not {int(count):,}."])
        elif number and (expected := self._expected_number(int(number), merge)) != int(number):
            what = (
                f"occurs {times(expected)}"
                if self._first_number is None
                else f"is number {expected}"
            )
            self._stop("wrong", [*but, f" {what}, not {int(number):,}."])
        elif number and (self._first_number or 0) > 1:
            self._names.call(merge.id, number)

    def _names_token(self, cell: str, token: int) -> bool:
        if token in self._names.all_meanings(cell):
            return True
        # Some texts give each new token a name that the corpus lacks, such as Z or X1.
        is_free = not self._in_corpus & {*self._names.all_meanings(cell)}
        if is_name := is_free and cell[0].isupper() and (cell[1:] or "0").isdecimal():
            self._names.call(token, cell)
        return is_name

    def _expected_number(self, number: int, merge: Merge) -> int:
        """A number with no label is a count, unless it starts a row of ranks or ids."""
        if not self._has_numbers:
            self._has_numbers = True
            first, base = number - self.agreed, len(self.trainer.alphabet)
            later = [row.cells[4:] for row in self._rows[self.agreed + 1 : self.agreed + 3]]
            rises = [each == (str(number + at),) for at, each in enumerate(later, start=1)]
            is_usual = first in (0, 1, base, base + 1, 256, 257)
            if (is_usual and (number != merge.count or rises[:1] == [True])) or rises == [True] * 2:
                self._first_number = first
        return merge.count or 0 if self._first_number is None else self._first_number + self.agreed
