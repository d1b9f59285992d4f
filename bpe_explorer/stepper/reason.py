"""The sentence under the picture: what the last step did and why, and what comes next."""

from bpe.settings import TIE_REASONS
from bpe_explorer.recording.pruning import Pruning
from bpe_explorer.recording.run import Run
from bpe_explorer.stepper.narration import merge_number, pair_line, rivals
from bpe_explorer.tokens.cards import Line
from bpe_explorer.tokens.wording import counted


def happened(run: Run, done: int) -> Line:
    """Say what the last step did. This gives away nothing of the next one."""
    if not done:
        return [_start(run)]
    if run.prunings:
        pruning = run.prunings[done - 1]
        verb, pronoun = ("was", "it") if pruning.going == 1 else ("were", "them")
        return [*_going(pruning), f" {verb} removed, as the corpus needed {pronoun} least."]
    token = run.merges[done - 1].id
    ending = f", with id {token}." if run.start else "."
    return [*_winner(run, done - 1, "was"), ", so it became ", token, ending]


def coming(run: Run, done: int) -> Line:
    if done == run.total:
        return [f"{'Training stops' if run.is_training else 'Encoding ends'} because {run.ending}"]
    if run.prunings:
        why = "" if done else ", which the corpus needs least"
        return ["The next round removes ", *_going(run.prunings[done]), f"{why}."]
    if not done:
        return [*_winner(run, done, "is"), ", so it is merged first."]
    return ["Next is ", *pair_line(*run.merges[done][:2]), "."]


def _start(run: Run) -> str:
    if run.prunings:
        return f"The vocabulary starts with {counted(run.prunings[0].size, 'token')}."
    if not run.is_training:
        return f"The text starts as {counted(run.steps[0].tokens, 'token')}."
    if run.start:
        across = ", and merges may now cross spaces" if run.settings.split == "none" else ""
        return f"The text starts as {run.start} cuts it{across}."
    return f"Each {'byte' if run.settings.base == 'bytes' else 'character'} starts as a token."


def _going(pruning: Pruning) -> Line:
    dearest, others = pruning.named[-1], pruning.going - 1
    return [dearest, f" and {counted(others, 'other token')}"] if others else [dearest]


def _winner(run: Run, done: int, verb: str) -> Line:
    """Name the pair that is merged after `done` steps, and why it is that one."""
    left, right, *_ = run.merges[done]
    best = "highest-scoring" if run.kind == "wordpiece" else "most frequent"
    if done in run.own_steps:
        why = "your choice"
    elif not run.is_training:
        why = f"the earliest merge that fits (number {merge_number(run, left, right):,})"
    elif rivals(run, done):
        why = f"one of the {best} pairs and {TIE_REASONS[run.settings.ties]}"
    else:
        why = f"the {best} pair"
    return [*pair_line(left, right), f" {verb} {why}"]
