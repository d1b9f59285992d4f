"""The lesson plan's figures, each from the page or the training that its link opens."""

import re
from urllib.parse import parse_qsl

import pytest

import bpe
from bpe_explorer.corpus.workspace import Workspace
from tests.app.reading import bars, charts, opened_page, screen, words
from tests.support import ROOT

PLAN = (ROOT / "docs" / "lesson.md").read_text(encoding="utf-8")
STOPS = {
    title: (page or "merges", dict(parse_qsl(query)), text)
    for title, page, query, text in re.findall(
        r"\*\*\[(.*?)\]\(http://localhost:8501/(\w*)\?(.*?)\)\.\*\*(.*)", PLAN
    )
}


def opened(title, **changes):
    page, parameters, text = STOPS[title]
    return opened_page(page, **parameters | changes), text


def trained(title):
    page, parameters, text = STOPS[title]
    return Workspace(parameters, page).run(), text


def test_the_page_shows_the_plan_with_links_that_work_on_any_address():
    [shown] = opened_page("teach").markdown
    targets = re.findall(r"\]\((.*?)\)", shown.value)
    assert len(targets) == PLAN.count("](") > len(STOPS)
    assert [each for each in targets if not each.startswith(("/", "#"))] == []


def test_the_stops_fill_fifty_minutes():
    starts, ends = zip(*re.findall(r"\| (\d+)–(\d+) \|", PLAN), strict=True)
    assert (("0", *ends), len(ends)) == ((*starts, "50"), len(STOPS))


def test_the_turtle():
    run, text = trained("The turtle")
    assert (
        f"In {run.total} merges, {run.steps[0].tokens} tokens become {run.steps[-1].tokens}" in text
    )


def test_compare():
    app, text = opened("Compare")
    assert "{character} characters, {byte} bytes or {word} words".format(**bars(app)) in text
    end, _ = opened("Compare", first_merges="4")
    assert f"BPE falls to {bars(end)['BPE']} tokens" in text
    assert "from {} to {}".format(*(bars(a, "Vocabulary size")["BPE"] for a in (app, end))) in text


def test_sennrich():
    run, text = trained("Sennrich's example")
    counts = [leader[2] for leader in run.steps[0].leaders]
    assert f"occurs {counts[0]} times" in text
    assert f"{counts.count(counts[0])} pairs tie" in text


def test_practice():
    run, text = trained("Practice")
    left, right, _, count = run.merges[0]
    assert f"the {run.total} merges" in text
    assert f"`{run.notation.label(left)}` + `{run.notation.label(right)}` occurs {count} " in text


def test_nest():
    run, text = trained('Encode "nest"')
    merges = [f"`{run.notation.label(a)}` + `{run.notation.label(b)}`" for a, b, *_ in run.merges]
    assert f"{merges[1]} is merge 2 and {merges[5]} is merge 6" in text
    assert "is `{}` and `{}`,".format(*run.tokenizer.first(6).tokens("nest")) in text


@pytest.mark.slow
@pytest.mark.usefixtures("models")
class TestWithLongTextsAndGpt2:
    def test_what_a_model_reads(self):
        text, gpt2 = STOPS["What a model reads"][2], bpe.gpt2()
        assert "one number, {}.".format(*gpt2.encode(" strawberry")) in text
        assert "`{}` and `{}`".format(*gpt2.tokens("1234 + 5678")[-2:]) in text

    def test_four_ways_to_cut(self):
        app, text = opened("Four ways to cut")
        [panels] = screen(app)[0][0]
        characters, _, whole, subwords = (each["layout"]["symbols"] for each in panels["figures"])
        assert f"{len(characters)} characters, or {len(whole)} words" in text
        unknown = whole.count(0)  # the id of <unk>
        assert f"{unknown} are unknown, or {len(subwords)} tokens" in text

    def test_token_cost(self):
        app, text = opened("Token cost")
        tokens = charts(app)["Token cost by language"].set_index(["Tokenizer", "Language"])[
            "Tokens"
        ]
        assert (
            "{Thai:,} tokens for what English says in {English}".format(**tokens["GPT-2"]) in text
        )

    def test_training_mix(self):
        app, text = opened("Training mix")
        tokens = charts(app)["Tokens, by training text"].set_index("Language")["Tokens"]
        assert "Hindi falls from {:,} to {:,}".format(*tokens["Hindi"]) in text
        assert "English rises from {:,} to {:,}".format(*tokens["English"]) in text

    def test_vocabulary_size(self):
        """Python's manual changes a little with its version, so the plan gives round figures."""
        app, text = opened("Vocabulary size")
        pattern = r"to (?:512|4,096) \D*([\d.]+)%"
        shown, planned = ([*map(float, re.findall(pattern, each))] for each in (words(app), text))
        assert len(planned) == 2
        assert shown == pytest.approx(planned, rel=0.2)

    def test_what_it_costs(self):
        app, text = opened("What it costs")
        embeddings, attention = bars(app, "Embedding parameters"), bars(app, "Attention scores")
        assert f"about {embeddings['BPE'] / embeddings['byte']:.0f} times" in text
        assert f"over {int(10 * (1 - attention['BPE'] / attention['byte']))}0% fewer" in text
