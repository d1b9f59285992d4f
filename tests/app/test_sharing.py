"""A link reopens what is on the screen."""

import random

import pytest

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.shell.view import PAGES
from tests.app.reading import (
    VIEW_FIELDS,
    address,
    choices_of,
    link_to,
    notices,
    payloads,
    screen,
)
from tests.support import sample

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("models")]

SMALL = ("mine", "gpt2", "t5-small", "trained:wordpiece", "Spanish", "Thai")


def make_a_choice(app, chance):
    """Changes one control of the page, to any of its values."""
    app.session_state["popover_comparison"] = True  # where Compare has its controls
    app.run()
    kinds = ("button_group", "slider", "select_slider", "number_input", "text_input", "multiselect")
    controls = [(kind, each) for kind in kinds for each in getattr(app, kind)]
    controls += [("button", each) for each in app.button if not each.disabled]
    left_alone = ("Or type its tokens", "Answers", "Projector", "Teach ")
    kind, control = chance.choice([c for c in controls if not c[1].label.startswith(left_alone)])
    if kind == "button":
        control.click()
    elif kind == "text_input":
        control.set_value(chance.choice(["lo", "a&b=c, é", "slower"]))
    elif kind == "multiselect":
        offered = [name for name in SMALL if control.format_func(name) in control.options]
        control.set_value(chance.sample(offered, min(2, len(offered))))
    elif kind == "button_group" and isinstance(control.value, list):
        control.set_value(chance.sample(control.options, 3))
    elif kind == "button_group":
        values = [*VALUES, *map(int, filter(str.isdigit, control.options))]
        control.set_value(
            chance.choice([v for v in values if _title(control, v) in control.options])
        )
    elif kind == "select_slider":
        control.set_value(int(chance.choice(control.options)))
    else:
        control.set_value(
            int(control.min + control.step) if kind == "slider" else chance.randint(1, 9)
        )
    assert not app.run().exception


def _title(control, value):
    try:
        return control.format_func(value)
    except (KeyError, ValueError):
        return None


VALUES = [
    *("bpe", "wordpiece", "unigram", "corpus", "exercise", "Overlaps", "DNA", 1, 2, "mine", "gpt2"),
    *(value for name in VIEW_FIELDS for value in choices_of(name)),
]
STARTS = [(page, {}) for page in PAGES if page not in ("practice", "teach")] + [
    ("compare", {"part": "pinned", "pin": "max_merges=1"}),
    ("languages", {"languages": "mix"}),
    *(("practice", {"drill": drill}) for drill in ("predict", "encode", "puzzle", "worksheet")),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("page", "start"), STARTS, ids=lambda each: "".join(map(str, each)))
def test_random_choices_reopen_in_a_fresh_session(open_page, page, start, seed):
    app, chance = open_page(page, **start), random.Random(seed)
    for _ in range(5):
        make_a_choice(app, chance)
    assert screen(open_page(page, **address(app.run()))) == screen(app)


def shared(app):
    app.session_state["popover_share"] = True
    return app.run().code[0].value


def test_a_book_does_not_block_a_page_that_does_not_use_it(open_page):
    app = open_page("encode", tokenizer="gpt2", view="beside", beside="bert-base-uncased")
    app.session_state["workspace"].use_corpus(Corpus(sample("story.txt")))
    assert "beside=bert-base-uncased" in shared(app)
    assert ("too-long" in shared(app), notices(app)) == (False, "")
    app.session_state["workspace"].view(EncodeView).beside = "mine"
    assert "tokenizer=gpt2" in shared(app)
    assert "no room for the corpus" in notices(app)


@pytest.mark.parametrize("chosen", [{}, {"tokenizer": "gpt2", "view": "beside", "beside": "mine"}])
def test_a_page_that_needs_a_missing_corpus_says_so_and_shows_no_untrained_tokenizer(
    open_page, chosen
):
    app = open_page("encode", **link_to(sample("story.txt"), {}), **chosen)
    app.session_state["session"].is_restored = True
    assert "lacks its corpus" in notices(app.run())
    assert "My tokenizer" not in str(payloads(app, "explanation"))
    assert bool(payloads(app, "playground")) == bool(chosen)


def test_too_many_sheets_offer_no_download(open_page):
    app = open_page("practice", drill="worksheet")
    assert len(app.get("download_button")) == 3
    assert not app.number_input("sheets").set_value(250).run().get("download_button")
