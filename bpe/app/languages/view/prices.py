"""The parts of the Languages page."""

from math import isnan

import streamlit as st

from bpe.app.charts import curves
from bpe.app.charts import view as charts
from bpe.app.charts.view import COLOURS, display_name
from bpe.app.compare.view import coloured_strip
from bpe.app.corpus.corpus import Corpus
from bpe.app.languages import prices as languages
from bpe.app.languages.prices import REFERENCE, Price
from bpe.app.picker.view.published import production
from bpe.app.server.cache import remember
from bpe.app.server.messages import quiet
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.view import show_figures
from bpe.app.stepper.walk import Run
from bpe.app.stepper.wording import counted, ratio_text, summary_line, trip_text
from bpe.baselines import Tokenizer
from bpe.comparison import measure, the_four

Texts = dict[str, str]

EXCERPT = 45  # characters
DEFAULT_MIX = ("Russian", "Hindi", "Thai")


def _tokenizers(run: Run, corpus: Corpus, models: tuple[str, ...]) -> dict[str, Tokenizer]:
    return {name: production(name) for name in models} | the_four(corpus.text, run.walk.tokenizer)


@remember
def _prices(
    run: Run, corpus: Corpus, texts: Texts, models: tuple[str, ...]
) -> dict[str, list[Price]]:
    tokenizers = _tokenizers(run, corpus, models)
    return {name: languages.prices(name, each, texts) for name, each in tokenizers.items()}


def show_prices(run: Run, corpus: Corpus, texts: Texts, models: tuple[str, ...]) -> None:
    prices = _prices(run, corpus, texts, models)
    relatives = [price.relative for each in prices.values() for price in each]
    reach = max(relative for relative in relatives if not isnan(relative))
    with st.grid(4, min_column_width=260, border=True):
        for name, each in prices.items():
            rows = [
                charts.bar(price.language, price.relative, _label(price), COLOURS[name], reach)
                for price in each
            ]
            trained = " (your corpus)" if name in ("word", "bpe") else ""
            title = display_name(name) + trained
            spec = charts.bars(title, f"English: {counted(each[0].measurement.tokens, 'token')}")
            charts.show(spec, rows, f"Tokens relative to English: {title}", 60 + 20 * len(rows))


def _label(price: Price) -> str:
    unknown = price.measurement.unknown
    return f"{ratio_text(price.relative)}×" + (f" ⚠ {unknown:,}" if unknown else "")


def show_chips(run: Run, corpus: Corpus, texts: Texts, models: tuple[str, ...]) -> None:
    names = list(texts)
    first_shown = names.index("Arabic") if "Arabic" in names else len(names) - 1
    language = st.selectbox("Language", names, first_shown, width=260)
    st.caption("The opening of the text. The figures are of all of it.")
    show_figures(*_strips(run, corpus, texts, models, language), key="language_strips")


@remember
def _strips(
    run: Run, corpus: Corpus, texts: Texts, models: tuple[str, ...], language: str
) -> list[Figure]:
    excerpt = curves.opening(texts[language].splitlines()[0], EXCERPT)
    strips = []
    for name, tokenizer in _tokenizers(run, corpus, models).items():
        lexicon = run.walk.lexicon if name == "bpe" else Lexicon(tokenizer)
        summary = summary_line(measure(name, tokenizer, texts[language]))
        strips.append(coloured_strip(name, tokenizer.encode(excerpt), lexicon, summary))
    return strips


@remember
def _trained_prices(training: Texts, merges: int, texts: Texts) -> tuple[int, list[Price]]:
    tokenizer = languages.train_on(list(training.values()), merges)
    return len(tokenizer.merges), languages.prices("bpe", tokenizer, texts)


def show_experiment(texts: Texts, training: Texts) -> None:
    st.markdown(
        "Two byte-level tokenizers get the same budget of merges. One trains on English alone, "
        "the other on English and the languages that you pick. Both train on a separate text, "
        "and are measured on the passage above, which neither has seen."
    )
    options = [name for name in texts if name != REFERENCE and name in training]
    mix_column, merges_column = st.columns([2, 1])
    mix = mix_column.multiselect(
        "Train on English and", options, [name for name in DEFAULT_MIX if name in options]
    )
    budget = merges_column.slider("Merges", 0, 2000, 200, step=50)
    made_alone, alone = _trained_prices({REFERENCE: training[REFERENCE]}, budget, texts)
    made_mixed, mixed = _trained_prices(
        {name: training[name] for name in (REFERENCE, *mix)}, budget, texts
    )
    rows = [
        {
            "name": before.language,
            "before": before.relative,
            "after": after.relative,
            "label": f"{before.relative:.1f}× → {after.relative:.1f}×",
        }
        for before, after in zip(alone, mixed, strict=True)
    ]
    title = "Tokens relative to English"
    spec = charts.before_and_after(
        title, "On sentences not trained on", "English alone", "Your mix"
    )
    with st.container(border=True):
        charts.show(spec, rows, f"{title}, before and after mixing", 130 + 24 * len(rows))
    ran_out = ""
    if min(made_alone, made_mixed) < budget:
        ran_out = f" Repeated pairs ran out after {made_alone:,} merges for English alone" + (
            f" and {made_mixed:,} for the mix." if made_mixed < budget else "."
        )
    quiet(
        "A gap can close from both sides: the English passage takes "
        f"{alone[0].measurement.tokens:,} tokens under the first tokenizer and "
        f"{mixed[0].measurement.tokens:,} under the second.{ran_out}"
    )
    _explain_bytes_per_token(mixed)


def _explain_bytes_per_token(prices: list[Price]) -> None:
    st.header("Why not bytes per token?", anchor=False)
    st.markdown(
        "UTF-8 spends one byte on an English letter, two on a Russian or Arabic one, and three on "
        "a Hindi, Thai or Chinese character. A script with many bytes can score a fine ratio and "
        "still need more tokens to say the same thing. Across scripts, count tokens for the same "
        "meaning."
    )
    english = prices[0].measurement
    flattered = [price for price in prices if price.relative > 1]
    best = max(flattered, key=lambda price: price.measurement.compression_ratio, default=None)
    if best and best.measurement.compression_ratio > english.compression_ratio:
        survives = trip_text(english.round_trip and best.measurement.round_trip)
        quiet(
            f"Under your mix, {best.language} gets "
            f"{ratio_text(best.measurement.compression_ratio)} bytes per token and English only "
            f"{ratio_text(english.compression_ratio)} ({survives}). Yet {best.language} needs "
            f"{best.relative:.2f} times the tokens."
        )
