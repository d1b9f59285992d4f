"""Training that goes on from a finished tokenizer, on every page."""

import gc
import weakref
from dataclasses import replace

import pytest
import streamlit as st

import bpe
from bpe.errors import InputError
from bpe.settings import PRESETS
from bpe_explorer.corpus import links, training
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import Method, Pin
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.languages.texts import built_in
from bpe_explorer.picker.exports import formats_of
from bpe_explorer.picker.handle import mine
from bpe_explorer.recording.sentence import follow
from bpe_explorer.server import cache
from bpe_explorer.server.published import load_published
from tests.app.reading import bars, charts, choices_of, go_to, notices, payloads, words

HINDI, STORY = EXAMPLES["gpt2-hindi"].read(), EXAMPLES["story"].read()


def opened(**parameters):
    return Workspace(parameters)


@pytest.fixture(scope="module")
def gpt2(models):
    return bpe.from_hub("gpt2")


@pytest.mark.parametrize(("start", "example"), [("gpt2", "gpt2-hindi"), ("pythia-70m", "code")])
def test_the_steps_are_those_of_the_library(models, start, example):
    run, text = opened(example=example, start=start).run(), EXAMPLES[example].read()
    old = bpe.from_hub(start)
    new = bpe.extend(old, text, 1000)
    assert list(run.merges) == list(new.model.new_merges)
    assert run.merges[0].id == old.vocab_size
    assert run.round_trip
    for done in (0, 5, run.total):
        assert run.steps[done].tokens == len(new.first(len(old.merges) + done).encode(text))
    line = text.splitlines()[-1]
    symbols, changes = follow(line, run)
    assert [token for word in symbols for token in word] == old.encode(line)
    assert len(changes) // 4 == len(old.encode(line)) - len(new.encode(line))


def test_superbpe_merges_across_spaces():
    run = opened(example="superbpe").run()
    assert "␣of␣the" in [run.notation.label(merge.id) for merge in run.merges[:20]]
    expected = bpe.extend(bpe.train(STORY), STORY, 1000, split="none")
    assert run.tokenizer.encode(STORY) == expected.encode(STORY)


def test_own_merges_are_compared_with_the_greedy_extension():
    space = opened(example="superbpe")
    greedy = space.run()
    pair = greedy.steps[0].leaders[3][:2]
    space.take_pair(0, pair)
    assert space.run().merges[0][:2] == pair
    assert list(space.run().greedy_tokens) == [step.tokens for step in greedy.steps]
    space.use_start("")
    assert space.scene.method == Method()


def test_a_dropped_model_is_not_kept_alive_by_its_extension(models):
    merges = opened(example="story", start="gpt2").run().merges
    model = weakref.ref(load_published("gpt2").tokenizer.model)
    cache.models.clear()
    gc.collect()
    assert model() is None
    assert opened(example="story", start="gpt2").run().merges is merges


@pytest.mark.parametrize("example", ["turtle", "gpt2-hindi", "superbpe"])
@pytest.mark.parametrize("start", ["", "o200k_base", "superbpe"])
def test_a_link_holds_the_start(example, start):
    scene = opened(example=example).scene
    scene = replace(scene, method=Method(start=start))
    view = CompareView(pin=Pin(scene.settings, Method(start="gpt2")))
    space = Workspace(links.to_parameters(scene, view), "compare")
    assert (space.scene, space.view(CompareView)) == (scene, view)


@pytest.mark.parametrize("start", ["bert-base-uncased", "microsoft/Phi-3-mini-4k-instruct", "a/b"])
def test_a_link_cannot_start_from_other_models(start):
    with pytest.raises(InputError, match="byte-level BPE"):
        opened(start=start)


def test_the_start_waits_under_wordpiece_and_other_settings_wait_under_the_start():
    space = opened(example="story", start="superbpe", lowercase="true")
    assert space.run().round_trip
    assert not space.scene.bpe_settings.lowercase
    space.use_algorithm("wordpiece")
    assert space.run().name == "WordPiece"
    space.use_algorithm("bpe")
    assert space.run().name == "SuperBPE"
    space.use_conventions(PRESETS["cs336"])
    assert space.run().name == "BPE"


def test_a_start_that_gives_no_merge_offers_bytes(open_page, models):
    scene = Scene(Corpus("The cat and the dog ran, and ran."), method=Method(start="gpt2"))
    (stepper,) = payloads(open_page(**links.to_parameters(scene)), "stepper")
    assert "Start from bytes" in str(stepper)


def test_settings_offer_only_what_counts(open_page):
    app = open_page(example="superbpe")
    app.session_state["popover_settings"] = True
    app.run()
    assert [each.label for each in (*app.number_input, *app.selectbox, *app.checkbox)] == [
        "Maximum merges",
        "Minimum count",
        "Start from",
    ]


def test_a_model_that_does_not_download_is_named(open_page, monkeypatch):
    def refuse(name):
        raise InputError("The hub did not answer.")

    monkeypatch.setattr(training, "load_published", refuse)
    said = notices(open_page(start="gpt2"))
    assert "cannot start from GPT-2. The hub did not answer." in said


def choices(field):
    return [{field: value} for value in choices_of(field)]


@pytest.mark.parametrize("example", ["gpt2-hindi", "superbpe"])
@pytest.mark.parametrize(
    ("page", "field"),
    [
        ("encode", "view"),
        ("compare", "part"),
        ("compare", "measure"),
        ("vocabulary", "listing"),
        ("languages", "languages"),
        ("practice", "drill"),
    ],
)
def test_every_view_opens(open_page, models, example, page, field):
    for choice in choices(field):
        app = open_page(page, example=example, pin="algorithm=bpe", **choice)
        checks_training = choice.get("drill") in ("predict", "encode", "homework")
        assert notices(app).startswith("Practice checks BPE from scratch") == checks_training
        assert checks_training or not notices(app)


@pytest.mark.parametrize("measure", ["training", "held-out", "new"])
@pytest.mark.parametrize(
    ("example", "old", "new"),
    [("gpt2-hindi", "GPT-2", "GPT-2 extended"), ("superbpe", "BPE", "SuperBPE")],
)
def test_compare_tells_the_gain_that_it_charts(open_page, models, measure, example, old, new):
    app = open_page("compare", example=example, measure=measure)
    said, tokens, sizes = words(app), bars(app), bars(app, "Vocabulary size")
    assert f"With {sizes[new] - sizes[old]} new tokens for {old}, this text" in said
    assert f"from {tokens[old]:,} tokens to {tokens[new]:,}" in said
    assert ("learned from this text" in said) == (measure == "training")
    assert "trained further" in said


@pytest.fixture
def switches(monkeypatch):
    """AppTest forgets the pages between runs, so a callback cannot switch. A browser test does."""
    monkeypatch.setattr(st, "switch_page", (pages := []).append)
    return pages


def test_languages_leads_to_the_example_and_shows_its_gain(open_page, gpt2, switches):
    app = open_page("languages")
    next(each for each in app.button if each.label == "Teach GPT-2 some Hindi").click().run()
    assert links.to_parameters(app.session_state["workspace"].scene) == {"example": "gpt2-hindi"}
    assert switches == ["pages/merges.py"]
    passage = built_in()["Hindi"].passage
    old, new = len(gpt2.encode(passage)), len(bpe.extend(gpt2, HINDI, 1000).encode(passage))
    assert f"the Hindi passage falls from {old:,} tokens to {new:,}" in words(app)
    columns = set(charts(app)["Token cost by language"]["Tokenizer"])
    assert {"GPT-2", "GPT-2 extended"} <= columns


def test_teaching_adds_a_language_to_the_last_and_takes_no_earlier_limit(
    open_page, models, switches
):
    app, taught = open_page("languages", max_merges="0"), []
    for _ in range(2):
        teach = next(each for each in app.button if each.label.startswith("Teach GPT-2"))
        taught.append(teach.label.split()[-1])
        teach.click().run()
        space = app.session_state["workspace"]
        assert all(built_in()[name].training in space.scene.corpus.text for name in taught)
        assert space.run().total > 100 * len(taught)
        assert "Under GPT-2 extended" in words(go_to(app, "languages"))
    assert len(set(taught)) == 2


def test_languages_claims_no_gain_on_a_passage_that_was_trained_on(open_page, models):
    scene = Scene(Corpus(built_in()["Spanish"].passage), method=Method(start="gpt2"))
    said = words(open_page("languages", **links.to_parameters(scene)))
    assert "the Spanish passage" not in said
    assert "holds some of their text: Spanish." in said


def test_vocabulary_opens_on_the_new_tokens_whose_trees_reach_the_old(open_page, gpt2):
    app = open_page("vocabulary", example="gpt2-hindi")
    (wall,), ((portrait,),) = payloads(app, "wall"), payloads(app, "portrait")
    assert wall["tokens"][0][0] == wall["firstNew"] == gpt2.vocab_size

    def leaves(branch):
        return [leaf for each in branch[1] for leaf in leaves(each)] or [branch[0]]

    assert portrait["root"][0] >= gpt2.vocab_size > max(leaves(portrait["root"]))


@pytest.mark.parametrize("example", ["gpt2-hindi", "superbpe"])
def test_save_writes_files_that_give_the_same_ids(models, example):
    chosen, text = mine(opened(example=example).run()), EXAMPLES[example].read()
    files = {title: write(chosen).content for title, write in formats_of(chosen).items()}
    assert {"Hugging Face", "transformers", "CSV"} <= set(files)
    for title in files.keys() & {"This app", "Hugging Face"}:
        assert bpe.load(files[title]).encode(text) == chosen.tokenizer.encode(text)


@pytest.mark.parametrize(
    ("page", "view"),
    [(page, {}) for page in ("merges", "compare", "vocabulary", "languages")]
    + [("encode", choice) for choice in (*choices("view"), {"first_merges": "50010"})],
    ids=str,
)
def test_no_page_keeps_a_dropped_model_alive(open_page, models, page, view):
    visitor = open_page(page, example="gpt2-hindi", **view)
    model = weakref.ref(load_published("gpt2").tokenizer.model)
    cache.models.clear()
    gc.collect()
    assert model() is None
    assert not visitor.run().exception
