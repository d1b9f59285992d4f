"""The user's own merges against greedy BPE's."""

from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.colours import colour_of
from bpe_explorer.charts.lines import Lines, spread
from bpe_explorer.recording.run import Run

POINTS = 200


def charts_against_greedy(run: Run, corpus_name: str) -> list[Chart]:
    """Plot both token counts, and their difference, which on a long run is too small to see."""
    counts = {run.name: run.steps.tokens, "BPE": run.greedy_tokens}
    last = min(map(len, counts.values())) - 1
    near_choices = {done + more for done in run.own_steps for more in (0, 1)}
    ends = {len(tokens) - 1 for tokens in counts.values()}
    steps = sorted({*spread(max(ends), POINTS), *near_choices, *ends})
    both = [(name, at, each[at]) for name, each in counts.items() for at in steps if at < len(each)]
    own, greedy = run.steps.tokens, run.greedy_tokens
    extra = [(run.name, done, own[done] - greedy[done]) for done in steps if done <= last]
    colours = {name: colour_of(name) for name in counts}
    totals = Lines("Merges", "Tokens", colours, dashed=["BPE"])
    cost = Lines("Merges", "Extra tokens", {run.name: colours[run.name]}, dashed=["BPE"])
    return [
        totals.chart(both, "Your merges and greedy BPE's", corpus_name),
        cost.chart(extra, "What your merges cost", corpus_name),
    ]
