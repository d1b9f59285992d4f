"""The user's own merges against greedy BPE's."""

from collections.abc import Sequence

from bpe.app.charts.curves import spread
from bpe.app.charts.figures import COLOURS, NEUTRAL, Panels, Plot, Series
from bpe.app.stepper.narration import against_greedy
from bpe.app.stepper.run import TrainedRun

POINTS = 200


def chart(run: TrainedRun) -> Panels:
    def curve(values: Sequence[int]) -> list[tuple[float, float]]:
        last = len(values) - 1
        near_choices = {done + more for done in run.own_steps for more in (0, 1)}
        steps = range(last + 1) if last <= POINTS else {0, *spread(last, POINTS), *near_choices}
        return [(done, values[done]) for done in sorted(steps) if done <= last]

    yours, greedy = [step.tokens for step in run.steps], run.greedy_tokens
    both = [Series("greedy", curve(greedy), NEUTRAL, is_dashed=True), Series("yours", curve(yours))]
    # On a long run those two lie too close for the eye.
    leads = [theirs - mine for theirs, mine in zip(greedy, yours, strict=False)]
    gaps = [
        Series("you have more", curve([max(0, -lead) for lead in leads]), COLOURS["word"]),
        Series("you have fewer", curve([max(0, lead) for lead in leads])),
    ]
    return Panels(
        [
            Plot(both, "Merges", "Tokens in the corpus"),
            Plot(gaps, "Merges", "The difference, in tokens"),
        ],
        title="Your merges against greedy BPE",
        summary=against_greedy(run, run.total),
    )
