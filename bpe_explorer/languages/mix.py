"""An experiment: the same number of merges, with and without other languages to learn from."""

from typing import NamedTuple

from bpe_explorer.charts.bars import Bars
from bpe_explorer.charts.chart import Chart
from bpe_explorer.charts.colours import COLOURS, NEUTRAL
from bpe_explorer.languages.costs import Costs, costs, dearest_first, times_text, train_on
from bpe_explorer.languages.texts import ENGLISH
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.tokens.wording import counted, ratio_text

MOST_MERGES = 2000


class Trial(NamedTuple):
    merges: int  # that were made
    costs: Costs


@remember
def trial(training: list[str], merges: int, passages: dict[str, str]) -> Trial:
    with turn_for(sum(map(len, training))):
        tokenizer = train_on(training, merges)
        return Trial(len(tokenizer.merges), costs(tokenizer, passages))


def mix_verdict(alone: Costs, mixed: Costs) -> tuple[str, str]:
    """Say what the mix changes. This is in tokens, since a ratio also falls when English rises."""

    def change(name: str) -> str:
        return f"from {alone[name].measured.tokens:,} to {mixed[name].measured.tokens:,} tokens"

    saved = {name: alone[name].measured.tokens - mixed[name].measured.tokens for name in alone}
    if not any(saved.values()):
        return "This mix changes no language's number of tokens.", ""
    moves = "falls" if saved[ENGLISH] > 0 else "rises"
    english = f"English {moves} {change(ENGLISH)}." if saved[ENGLISH] else "English pays the same."
    others = [name for name in saved if name != ENGLISH]
    winner = max(others, key=saved.__getitem__, default=None)
    gain = f"{winner} gains most, {change(winner)}. " if winner and saved[winner] > 0 else ""
    for name in sorted(others, key=lambda name: mixed[name].relative - alone[name].relative):
        before, after = times_text(alone[name]), times_text(mixed[name])
        if saved[name] <= 0 and mixed[name].relative < alone[name].relative and before != after:
            return gain + english, (
                f"{name} seems to improve, from {before} to {after} English, but saves no token."
            )
    return gain + english, ""


def mix_chart(alone: Trial, mixed: Trial, mix: list[str], text_name: str) -> Chart:
    """Make two bars for each language: under the English tokenizer, and under the mixed one."""
    trials = {"English alone": alone, "Your mix": mixed}
    rows = (
        {
            "Language": name,
            "Trained on": trained_on,
            "Tokens": each.costs[name].measured.tokens,
            "Times English": round(each.costs[name].relative, 2),
            "In the training text": name == ENGLISH or (each is mixed and name in mix),
            "Merges": each.merges,
            "Text": text_name,
        }
        for name in dearest_first(alone.costs)
        for trained_on, each in trials.items()
    )
    colours = dict(zip(trials, (NEUTRAL, COLOURS["BPE"]), strict=True))
    bars = Bars("Language", "Tokens", colours, series="Trained on")
    yours = f"Your mix: {', '.join([ENGLISH, *mix])}; {counted(mixed.merges, 'merge')}"
    return bars.chart(rows, "Tokens, by training text", f"{yours}\n{text_name}")


def mix_note(alone: Trial, mixed: Trial, budget: int, is_seen: bool) -> str:
    """Say how the two were measured. `is_seen` means that they trained on some of the passage."""
    sentences = [
        "Both are byte-level BPE tokenizers.",
        "Their training texts contain some of the passage, which makes it look cheaper."
        if is_seen
        else "They are measured on a passage that is not in their training texts.",
    ]
    if alone.merges < budget or mixed.merges < budget:
        sentences.append(
            f"Repeated pairs ran out early, so English alone has {counted(alone.merges, 'merge')} "
            f"and your mix has {mixed.merges:,}."
        )
    return " ".join([*sentences, _flattered(mixed.costs)])


def _flattered(found: Costs) -> str:
    """Point out where bytes per token would name the wrong winner."""
    dearer = [name for name in found if found[name].relative > 1]
    name = max(dearer, key=lambda name: found[name].measured.compression_ratio, default=ENGLISH)
    ratio, english = (found[each].measured.compression_ratio for each in (name, ENGLISH))
    if ratio_text(ratio) == ratio_text(english) or ratio < english:
        return ""
    return (
        f"Bytes per token would mislead: under your mix {name} scores {ratio_text(ratio)} and "
        f"English {ratio_text(english)}, yet {name} needs more tokens, as its text has more bytes."
    )
