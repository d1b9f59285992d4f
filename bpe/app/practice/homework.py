"""Check a student's merge list against the corpus, under every tie rule."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import regex

from bpe.app.corpus.word_counts import MARKERS
from bpe.app.practice.questions import Verdict
from bpe.app.practice.reading import Reading, TokenNames, read_merge_list, unquoted, unreadable
from bpe.app.stepper.narration import pair_line
from bpe.app.stepper.notation import Lexicon, Line, look
from bpe.app.stepper.wording import TIE_NAMES, TIE_REASONS, counted, times
from bpe.settings import Settings, Ties
from bpe.split import split_words
from bpe.trainer import Trainer


class Attempt(NamedTuple):
    """How far the list agrees with one tie rule."""

    agreed: int
    fault: Line | None
    has_more: bool
    lexicon: Lexicon


def check_homework(written: str, corpus: str, settings: Settings) -> tuple[Verdict, Lexicon]:
    merges = read_merge_list(written)
    word_counts = Counter(split_words(corpus, settings))
    attempts: dict[Ties, Attempt] = {}
    for rule in dict.fromkeys([settings.ties, *TIE_NAMES]):
        attempts[rule] = _follow(merges, word_counts, replace(settings, ties=rule))
        if attempts[settings.ties].fault is None:
            break
    # The student is taken to follow the rule that carries their list furthest.
    best = max(attempts.values(), key=lambda attempt: (attempt.agreed, attempt.fault is None))
    rules = [rule for rule, attempt in attempts.items() if attempt.agreed == best.agreed]
    lines: list[Line] = []
    if best.fault:
        lines.append([f"Step {best.agreed + 1} goes wrong. ", *best.fault])
    if settings.ties not in rules:
        named = " or ".join(f"“{TIE_NAMES[rule]}”" for rule in rules)
        subject = "Before that, your list" if best.fault else "Your list"
        lines.append([f"{subject} is right under another tie rule: {named}."])
        parting = attempts[settings.ties].agreed + 1
        lines.append(
            [f"It differs from “{TIE_NAMES[settings.ties]}”, set here, at step {parting}."]
        )
    elif not best.fault:
        lines.append([f"Right: {counted(best.agreed, 'merge')} checked, and no mistake."])
    if not best.fault and best.has_more:
        lines.append(["Training would go on after your last merge."])
    return Verdict(best.fault is None, lines), best.lexicon


def _follow(merges: list[list[Reading]], word_counts: Counter[str], settings: Settings) -> Attempt:
    trainer = Trainer(word_counts, replace(settings, max_merges=len(merges)))
    names = TokenNames(trainer.alphabet)
    agreed = 0
    fault: Line | None = None
    for readings in merges:
        leaders = trainer.best(1)
        if not leaders:
            fault = [f"Training is over by then: no pair occurs {times(settings.min_count)}."]
            break
        score, _, left, right, _ = leaders[0]
        matching = [each for each in readings if (left, right) in _pairs(each, names)]
        if not matching:
            fault = _wrong_pair(readings, names, trainer, (left, right), -score)
            break
        trainer.step()
        merge = trainer.merges[-1]
        names.learn(merge)
        if not any(_names_the_result(each, merge.id, names) for each in matching):
            fault = ["The pair is right, but ", *pair_line(left, right), " makes ", merge.id, "."]
            break
        if all(int(each.stated_count or merge.id) not in (merge.id, -score) for each in matching):
            fault = [
                "The pair is right, but ",
                *pair_line(left, right),
                f" occurs {times(-score)}.",
            ]
            break
        agreed += 1
    has_more = bool(trainer.best(1)) and agreed < settings.max_merges
    return Attempt(agreed, fault, has_more, Lexicon(trainer.tokenizer()))


def _names_the_result(reading: Reading, token: int, names: TokenNames) -> bool:
    result = reading.result
    # A number there is an id or a count, and ids are arbitrary.
    return result is None or result.isdigit() or token in names.meanings(result)


def _pairs(reading: Reading, names: TokenNames) -> set[tuple[int, int]]:
    lefts, rights = names.meanings(reading.left), names.meanings(reading.right)
    return {(left, right) for left in lefts for right in rights}


def _wrong_pair(
    readings: list[Reading], names: TokenNames, trainer: Trainer, winner: tuple[int, int], best: int
) -> Line:
    instead: Line = [*pair_line(*winner), f" occurs {times(best)}."]
    meant = set().union(*(_pairs(reading, names) for reading in readings))
    if not meant:
        stranger = next(each for each in readings[0][:2] if not names.meanings(each))
        name = unquoted(stranger).decode(errors="replace")
        if regex.search(r"""\w[,+]\w|[()\[\]{}'"→]|->""", name):
            raise unreadable(f"Step {len(trainer.merges) + 1} (“{name}”)")
        marker, hint = trainer.settings.end_of_word, ""
        if name.endswith(MARKERS) and not (marker and name.endswith(marker)):
            hint = f" (the settings have {f'the marker {marker}' if marker else 'no marker'})"
        return [
            look(name.encode()),
            f" is not a token at this step{hint}. The top pair, ",
            *instead,
        ]
    counts = dict.fromkeys(sorted(meant), 0)
    for left, right, gaps in trainer.tape.pairs():
        if (left, right) in meant:
            counts[left, right] = trainer.tape.count(gaps)
    pair = max(counts, key=counts.__getitem__)
    yours = pair_line(*pair)
    if counts[pair] == best:
        return [
            *yours,
            " does tie with ",
            *pair_line(*winner),
            f" at {best:,}, but no one tie rule gives your list this far. The rule that fits best "
            f"takes the pair that {TIE_REASONS[trainer.settings.ties]}.",
        ]
    occurs = f"occurs {times(counts[pair])}" if counts[pair] else "does not occur at this step"
    return [*yours, f" {occurs}, but ", *instead]
