import pytest

from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.merges import own, view
from tests.app.reading import charts, notices, payloads


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "has", "lacks"),
    [("wordpiece", "Ties", "Probabilities"), ("unigram", "Probabilities", "Ties")],
)
def test_an_algorithm_is_stepped_with_only_its_own_settings(open_page, algorithm, has, lacks):
    app = open_page(algorithm=algorithm)
    [sent] = payloads(app, "stepper")
    assert (sent["trace"]["outline"]["kind"], sent["chooseBefore"]) == (algorithm, 0)
    app.session_state["popover_settings"] = True
    labels = {box.label for box in app.run().selectbox}
    assert has in labels
    assert lacks not in labels


@pytest.mark.slow
def test_a_merge_that_does_not_fit_is_named_as_left_out(open_page):
    app = open_page(own="1.119.101_2.0.0")
    assert "Left out: 1 merge of your own" in notices(app)
    assert len(charts(app)) == 2


def test_the_chart_sets_ones_own_tokens_against_greedys():
    space = Workspace()
    space.take_pair(0, (119, 101))
    both, extra = own.charts_against_greedy(space.run(), "Turtle")
    assert list(both.data["Tokens"]) == [28, 25, 21, 18, 16, 28, 24, 20, 17, 15]
    assert list(extra.data["Extra tokens"]) == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("outcome", "name"), [(object(), "o200k_base"), ("No connection.", "gpt2")]
)
def test_a_long_run_ends_at_gpt_4o_or_else_at_gpt_2(monkeypatch, outcome, name):
    opened, space = [], Workspace({"example": "story"})
    monkeypatch.setattr(view.published, "attempt", lambda _: outcome)
    monkeypatch.setattr(view.st, "switch_page", opened.append)
    main, *_ = view._ways_onward(space, "the rain came").values()
    main()
    assert (opened, space.scene.tokenizer, space.scene.text) == (
        ["pages/encode.py"],
        name,
        "the rain came",
    )
