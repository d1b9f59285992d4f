"""The parts of the Compare page. Learn borrows some."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd
import streamlit as st

from bpe.app.charts import curves
from bpe.app.charts import view as charts
from bpe.app.charts.view import COLOURS, Row, display_name
from bpe.app.corpus.corpus import Corpus
from bpe.app.picker.view.published import production
from bpe.app.server.cache import remember
from bpe.app.server.files import download
from bpe.app.server.spreadsheet import to_csv
from bpe.app.server.turns import big_jobs_alone
from bpe.app.stepper import figures
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.walk import Run
from bpe.app.stepper.wording import counted, ratio_text
from bpe.baselines import CharacterTokenizer, Tokenizer
from bpe.comparison import Measurement, compression_ratio, measure, the_four

EXCERPT = 90  # characters


class Results(NamedTuple):
    measurements: list[Measurement]
    strips: list[Figure]
    tokens_by_step: list[int]
    text_bytes: int


@remember
def measure_all(run: Run, corpus: Corpus, text: Corpus, models: tuple[str, ...]) -> Results:
    """`run` was trained on `corpus`."""
    trained, is_the_corpus = run.walk.tokenizer, text.key == corpus.key
    with big_jobs_alone(corpus.size):
        tokenizers: dict[str, Tokenizer] = the_four(corpus.text, trained)
        tokenizers |= {name: production(name) for name in models}
        measurements = [
            run.walk.measurement()
            if each is trained and is_the_corpus
            else measure(name, each, text.text)
            for name, each in tokenizers.items()
        ]
        if is_the_corpus:
            tokens_by_step = [step.tokens for step in run.walk.steps]
        else:
            tokens_by_step = curves.tokens_after_each_merge(trained, text.text)
    excerpt = curves.opening(text.text, EXCERPT)
    strips = []
    for name, tokenizer in tokenizers.items():
        ids = tokenizer.encode(excerpt)
        lexicon = run.walk.lexicon if tokenizer is trained else Lexicon(tokenizer)
        strips.append(coloured_strip(name, ids, lexicon, counted(len(ids), "token")))
    return Results(measurements, strips, tokens_by_step, text.size)


def coloured_strip(name: str, ids: list[int], lexicon: Lexicon, summary: str) -> Figure:
    return figures.strip(
        ids, lexicon, title=display_name(name), summary=summary, colour=COLOURS[name]
    )


def ratio_label(each: Measurement) -> str:
    unknown = f", {each.unknown:,} unknown" if each.unknown else ""
    return f"{ratio_text(each.compression_ratio)} {'✓' if each.round_trip else '✗'}{unknown}"


def show_bars(
    title: str,
    subtitle: str,
    values: Mapping[str, tuple[float, str]],
    scale: charts.ScaleType = "linear",
) -> None:
    """A bar for each tokenizer, from its value and label."""
    rows = [charts.bar(display_name(name), *value, COLOURS[name]) for name, value in values.items()]
    charts.show(charts.bars(title, subtitle, scale), rows, title, height=66 + 32 * len(rows))


def show_figures_as_bars(measurements: list[Measurement]) -> None:
    with st.grid(3, min_column_width=300, border=True):
        tokens = {each.tokenizer: (each.tokens, f"{each.tokens:,}") for each in measurements}
        show_bars("Tokens", "Fewer is cheaper to run", tokens)
        sizes = {
            each.tokenizer: (max(1, each.vocab_size), f"{each.vocab_size:,}")
            for each in measurements
        }
        show_bars("Vocabulary size", "Log scale; smaller is cheaper to learn", sizes, "log")
        ratios = {
            each.tokenizer: (each.compression_ratio, ratio_label(each)) for each in measurements
        }
        show_bars(
            "Compression ratio", "Bytes per token; ✓ the text survives the round trip", ratios
        )


def show_table(measurements: list[Measurement]) -> None:
    columns = st.column_config
    st.dataframe(
        pd.DataFrame(
            [each._replace(tokenizer=display_name(each.tokenizer)) for each in measurements]
        ),
        hide_index=True,
        column_config={
            "tokenizer": "Tokenizer",
            "tokens": columns.NumberColumn("Tokens", format="localized"),
            "vocab_size": columns.NumberColumn("Vocabulary size", format="localized"),
            "distinct_tokens": columns.NumberColumn("Distinct tokens used", format="localized"),
            "compression_ratio": columns.NumberColumn("Bytes per token", format="%.2f"),
            "unknown": columns.NumberColumn("Unknown tokens", format="localized"),
            "round_trip": "Round trip",
        },
        alt="The figures behind the charts",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        download("comparison.csv", lambda: to_csv(pd.DataFrame(measurements)), size="small")
        st.caption(
            "The round trip holds when decoding gives back exactly the text: a tokenizer that "
            "drops line breaks fails it too. The character "
            f"vocabulary is all of Unicode {CharacterTokenizer.unicode_version}."
        )


def show_trade_off(results: Results, step: int) -> None:
    character, byte, word, bpe = results.measurements[:4]
    merges = len(results.tokens_by_step) - 1
    base, step = bpe.vocab_size - merges, min(step, merges)
    if not (base and bpe.tokens):
        return

    def rows(as_ratio: bool) -> list[Row]:
        def dot(name: str, size: int, tokens: int, *style: str) -> Row:
            y = compression_ratio(results.text_bytes, tokens) if as_ratio else tokens
            return charts.dot(name, size, y, *style)

        def named(each: Measurement, side: str) -> Row:
            mark = (" ✓" if each.round_trip else " ✗") if as_ratio else ""
            label = display_name(each.tokenizer) + mark
            return dot(each.tokenizer, each.vocab_size, each.tokens, "point", label, side)

        after = results.tokens_by_step
        return [
            *(
                dot("bpe", base + done, after[done])
                for done in curves.spread(merges)
                if done <= merges
            ),
            *(
                named(each, side)
                for each, side in ((character, "above"), (byte, "left"), (word, "right"))
                if each.tokens
            ),
            named(bpe, "above" if as_ratio else "below"),
            dot("bpe", base + step, after[step], "marked", f"step {step:,}", "right"),
        ]

    ring = "The ring is your step on the Merges page"
    with st.grid(2, min_column_width=320, border=True):
        for title, y, subtitle in (
            ("Tokens against vocabulary", "Tokens", ring),
            ("Ratio against vocabulary", "Bytes per token", "✓ the text survives the round trip"),
        ):
            spec = charts.lines(title, subtitle, "Vocabulary size (log scale)", y, "log", "linear")
            charts.show(spec, rows(as_ratio=y != "Tokens"), title, height=330)


@remember
def _growth(run: Run, corpus: Corpus) -> list[Row]:
    with big_jobs_alone(corpus.size):
        points = curves.vocabulary_growth(corpus.text, run.walk.tokenizer)
    ends = {name: (read, size) for name, read, size in points}
    by_size = sorted(ends, key=lambda name: ends[name][1])
    tallest = ends[by_size[-1]][1]
    labels = []
    floor = 0.0
    for name in by_size:
        read, size = ends[name]
        floor = max(size, floor + tallest * 0.08)  # keeps the labels of close lines apart
        labels.append(
            charts.dot(name, read, floor, "label", f"{display_name(name)} {size:,}", "right")
        )
    return [*(charts.dot(*point) for point in points), *labels]


def show_growth(run: Run, corpus: Corpus, title: str) -> None:
    subtitle = "Each point is trained on the text up to there"
    spec = charts.lines(title, subtitle, "Bytes read", "Vocabulary size", "linear", "linear")
    charts.show(spec, _growth(run, corpus), f"Vocabulary growth: {title}", height=330)
