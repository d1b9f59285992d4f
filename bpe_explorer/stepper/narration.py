"""A step in plain words."""

from fractions import Fraction

from bpe.model import Merge, Pair
from bpe.notation import Notation, look
from bpe.settings import TIE_REASONS
from bpe.wordpiece.pair_scores import Scored
from bpe_explorer.recording.evidence import Evidence
from bpe_explorer.recording.run import BARS, Run
from bpe_explorer.tokens.cards import Line, Story, joined
from bpe_explorer.tokens.wording import counted, times

NAMED_TIES = 3
NAMED_WORDS = 5
LONGEST_NAMED = 24  # bytes


def narrate(run: Run, done: int, evidence: Evidence | None = None) -> Story:
    """Tell what happens once `done` steps are made. `evidence` is the next pair's, if at hand."""
    if done == run.total:
        story = _ending(run)
    elif run.prunings:
        story = run.prunings[done].story()
    else:
        story = _merging(run, done, evidence)
    if run.own_steps and done > min(run.own_steps):
        story.append(("Greedy", [against_greedy(run, done)]))
    return [*story, ("Note", [run.notes[done]])] if done in run.notes else story


def _merging(run: Run, done: int, evidence: Evidence | None) -> Story:
    step, merge = run.steps[done], run.merges[done]
    story = [("Next", sum_line(merge))]
    if run.kind == "encoding":
        story.append(("Why", _why_it_fires(run, done)))
    elif run.kind == "wordpiece":
        story += _scoring(run, done)
    else:
        story.append(("Count", count_line(evidence or run.evidence(merge[:2], done), run.notation)))
        story.append(("Why", _why_it_wins(run, done)))
    if run.start and not done:
        story.append(("Note", ["A pair that spells an old token is never counted or merged."]))
    count, merged = step.leaders[0][2], step.tokens - run.steps[done + 1].tokens
    if merged != count and merge.left == merge.right:
        overlap = f"Only {merged:,} of the {count:,} are merged: they overlap, and merging runs "
        story.append(("Overlap", [overlap + "from left to right."]))
    return story


def pair_line(left: int, right: int) -> Line:
    return [left, " + ", right]


def sum_line(merge: Merge) -> Line:
    return [*pair_line(merge.left, merge.right), " = ", merge.id]


def in_ids(merge: Merge) -> str:
    return f"({merge.left}, {merge.right}) → {merge.id}"


def listed_line(run: Run, done: int) -> Line:
    """Return what a step adds to the vocabulary, or takes from it."""
    if run.prunings:
        pruning = run.prunings[done]
        return pruning.named_line() if pruning.going <= 2 else [counted(pruning.going, "token")]
    return [run.merges[done].id, *([" (yours)"] if done in run.own_steps else [])]


def rivals(run: Run, done: int) -> list[Pair]:
    """Return the leading pairs that are tied with the winner."""
    if run.kind == "wordpiece":
        winner, *others, _ = run.steps[done].scored
        return [each[:2] for each in others if each.score == winner.score]
    (*_, count), *leaders = run.steps[done].leaders
    return [leader[:2] for leader in leaders if leader[2] == count]


def merge_number(run: Run, left: int, right: int) -> int:
    return (run.tokenizer.model.rank(left, right) or 0) + 1


def _ending(run: Run) -> Story:
    if not run.is_training:
        return []
    if run.prunings:
        sizes = f"from {run.vocab_size(0):,} tokens to {run.vocab_size(run.total):,}"
        result = f"{counted(run.total, 'round')} shrank the vocabulary {sizes}."
        return [
            ("Result", [result if run.total else "Nothing was removed."]),
            run.prunings[-1].told_loss(),
        ]
    if run.merges:
        return _gain(run)
    if run.settings.max_merges and run.settings.min_count > 2:
        result = "Nothing was merged. Lower the minimum count in the settings."
    elif run.settings.max_merges:
        result = f"Nothing was merged. {run.name} needs repeats: add more text, or pick an example."
    else:
        result = "Nothing was merged. Ask for more merges in the settings."
    return [("Result", [result])]


def _gain(run: Run) -> Story:
    before, after, merges = run.steps.tokens[0], run.steps.tokens[-1], counted(run.total, "merge")
    growth = f"from {run.vocab_size(0):,} to {run.vocab_size(run.total):,} tokens"
    story: Story = [
        ("Result", [f"{merges} shortened the corpus from {before:,} tokens to {after:,}."]),
        ("Cost", [f"In exchange, the vocabulary grew {growth}."]),
    ]
    if run.kind == "wordpiece" and run.measured:
        gives = f"{'also ' if run.measured.tokens == after else ''}gives {run.measured.tokens:,}"
        note = f"WordPiece now forgets its merges, and encodes by longest match: that {gives}."
        story.append(("Note", [note]))
    return story


def count_line(evidence: Evidence, notation: Notation) -> Line:
    """Say how often a pair occurs, and in which words."""
    named = evidence.places[: NAMED_WORDS if evidence.words <= NAMED_WORDS else NAMED_WORDS - 1]
    opening = f"The pair occurs {times(evidence.count)}"
    if not all(place.is_whole for place in named):
        return [f"{opening}, in {counted(evidence.words, 'long word')}."]
    is_alone = evidence.words == 1
    are_equal = is_alone or (len(named) > 1 and len({place.share for place in named}) == 1)
    terms: list[Line] = [
        [
            "" if are_equal else f"{times(place.share)} in ",
            look(notation.text_of(place.tokens), notation.marker, LONGEST_NAMED),
        ]
        for place in named
    ]
    if is_alone:
        return [f"{opening}, in the word ", *terms[0], "."]
    each = f"{times(named[0].share)} each in " if are_equal else ""
    rest = evidence.count - sum(place.share for place in named)
    return [
        f"{opening}: {each}",
        *joined(terms, ", "),
        f", and {times(rest)} elsewhere." if rest else ".",
    ]


def _why_it_wins(run: Run, done: int) -> Line:
    others = run.steps[done].leaders[1:]
    if not others:
        return ["You chose it." if done in run.own_steps else "No other pair occurs as often."]
    runner_up: Line = [*pair_line(*others[0][:2]), f", with {others[0][2]:,}."]
    if done in run.own_steps:
        return ["You chose it. The top pair is ", *runner_up]
    if tied := rivals(run, done):
        return _tie(run, tied)
    return ["No other pair occurs as often. The next is ", *runner_up]


def _tie(run: Run, tied: list[Pair]) -> Line:
    line: Line = [
        "It is tied with ",
        *joined((pair_line(*pair) for pair in tied[:NAMED_TIES]), ", "),
    ]
    if len(tied) > NAMED_TIES:
        line.append(f" and {'at least ' if len(tied) == BARS else ''}{len(tied) - NAMED_TIES} more")
    return [*line, f", and wins because it {TIE_REASONS[run.settings.ties]}."]


def against_greedy(run: Run, done: int) -> str:
    mine, made = run.steps[done].tokens, min(done, len(run.greedy_tokens) - 1)
    lead = run.greedy_tokens[made] - mine
    verdict = f"{abs(lead):,} {'fewer' if lead > 0 else 'more'} than" if lead else "as many as"
    stop = f", which stops after {made:,}" if made < done else ""
    yours = f"After {counted(done, 'merge')} you have {counted(mine, 'token')}"
    return f"{yours}, {verdict} greedy BPE{stop}."


def _scoring(run: Run, done: int) -> Story:
    winner, *_, frequent = run.steps[done].scored
    meaning = ": the pair's count, over the counts of "
    story: Story = [
        ("Score", [_quotient(winner) + meaning, winner.left, " and ", winner.right, "."])
    ]
    least = run.settings.min_count
    among = f" that occurs at least {times(least)}" if least > 1 else ""
    tied = rivals(run, done)
    story.append(("Why", _tie(run, tied) if tied else [f"No other pair{among} scores as high."]))
    if frequent.count > winner.count:
        loses = "no higher" if frequent.score == winner.score else "less, as its halves are common"
        pair = pair_line(frequent.left, frequent.right)
        line: Line = [
            "The most frequent pair, ",
            *pair,
            f", scores {loses}: {_quotient(frequent)}.",
        ]
        story.append(("BPE", line))
    return story


def _quotient(pair: Scored) -> str:
    score = score_text(pair.score)
    sum_ = f"{pair.count:,} / ({pair.left_count:,} × {pair.right_count:,})"
    return f"{sum_} {score if score.startswith('≈') else f'= {score}'}"


def score_text(score: Fraction) -> str:
    """Write a WordPiece score.

    >>> [score_text(Fraction(*each)) for each in ((5, 100), (2, 45), (37, 1_234_567), (1, 1))]
    ['1/20', '2/45', '≈ 1/33,367', '1']
    """
    if score.numerator > 1 and score.denominator > 99:
        return f"≈ 1/{float(1 / score):,.{0 if score < Fraction(1, 100) else 1}f}"
    return f"{score.numerator:,}/{score.denominator:,}".removesuffix("/1")


def _why_it_fires(run: Run, done: int) -> Line:
    first, *others = (leader[:2] for leader in run.steps[done].leaders)
    learned = f"It was learned as merge {merge_number(run, *first):,}, "
    if not others:
        return [learned + "and no other pair here has a rule."]
    return [
        learned + "before ",
        *pair_line(*others[0]),
        f" (merge {merge_number(run, *others[0]):,}). The earliest rule goes first, "
        "however long or frequent the others are.",
    ]
