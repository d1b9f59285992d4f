"""The user's own merges against greedy BPE's."""

from bpe.app.charts.curves import spread
from bpe.app.charts.figures import NEUTRAL, Plot, Series
from bpe.app.stepper.narration import against_greedy
from bpe.app.stepper.run import TrainedRun

POINTS = 120


def chart(run: TrainedRun) -> Plot:
    def curve(tokens: list[int]) -> list[tuple[float, float]]:
        last = len(tokens) - 1
        near_choices = {done + more for done in run.own_steps for more in (0, 1)}
        steps = range(last + 1) if last <= POINTS else {0, *spread(last, POINTS), *near_choices}
        return [(done, tokens[done]) for done in sorted(steps) if done <= last]

    return Plot(
        [
            Series("greedy", curve(list(run.greedy_tokens)), NEUTRAL, is_dashed=True),
            Series("yours", curve([step.tokens for step in run.steps])),
        ],
        x_title="Merges",
        y_title="Tokens in the corpus",
        title="Your merges against greedy BPE",
        summary=against_greedy(run, run.total),
        note=_best_lead(run),
    )


def _best_lead(run: TrainedRun) -> str:
    """On a long run the curves lie too close for the eye."""
    leads = [
        greedy - step.tokens for greedy, step in zip(run.greedy_tokens, run.steps, strict=False)
    ]
    best, worst = max(leads), min(leads)
    ahead = f"furthest ahead at merge {leads.index(best):,}, by {best:,}" if best else "never ahead"
    behind = f"furthest behind at merge {leads.index(worst):,}, by {-worst:,}"
    return f"You are {ahead}, and {behind if worst else 'never behind'}."
