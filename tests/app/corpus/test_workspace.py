import pytest
from msgspec import json

from bpe import InputError, Settings
from bpe_explorer.corpus.choices import Choices, is_small_edit
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import Method
from bpe_explorer.corpus.page_views import CompareView, EncodeView, MergesView
from bpe_explorer.corpus.workspace import Workspace
from tests.support import sample

STORY = sample("story.txt")
WONDERS = EXAMPLES["wonders"]
TABLE = Corpus.from_counts([("low", 2), ("new", 3)])


def own_settings(space):
    return space.choices.applied(space.scene, TABLE).settings


@pytest.fixture
def space():
    on_wonders = Workspace()
    on_wonders.use_example("wonders")
    return on_wonders


def test_an_examples_settings_leave_with_its_text_and_come_back_in_one_call(space):
    assert space.lost_conventions is None
    space.use_corpus(Corpus(STORY))
    assert (space.scene.settings, space.lost_conventions) == (Settings(), "wonders")
    space.use_conventions(EXAMPLES["wonders"].settings)
    assert space.scene.settings == Settings("chars", "words", "_", True, True)
    assert space.lost_conventions is None


def test_a_small_edit_keeps_them_until_other_text_comes(space):
    space.use_corpus(Corpus(f"So. {WONDERS.read()} Wow"))
    assert space.scene.settings == WONDERS.settings
    space.use_corpus(Corpus(STORY))
    assert space.scene.settings == Settings()


def test_chosen_settings_outlast_examples_and_texts(space):
    space.change_settings(ties="greatest", max_merges=7)
    space.use_example("sennrich")
    assert space.scene.settings == EXAMPLES["sennrich"].settings
    space.use_corpus(Corpus(STORY))
    assert space.scene.settings == Settings(ties="greatest", max_merges=7)


def test_picking_an_example_again_restores_it(space):
    space.change_settings(ties="greatest")
    space.view(MergesView).step = 3
    space.use_example("wonders")
    assert (space.scene.settings, space.view(MergesView).step) == (WONDERS.settings, 0)
    assert own_settings(space) == Settings()


def test_a_tables_marker_leaves_with_it_and_a_chosen_one_stays(space):
    space.use_table(TABLE, "</w>")
    assert space.scene.settings == Settings(split="words", end_of_word="</w>")
    space.use_table(TABLE, "")
    assert space.scene.settings == Settings(split="words")
    space.change_settings(end_of_word="_")
    space.use_table(TABLE, "")
    assert space.scene.settings.end_of_word == "_"


def test_of_a_marker_and_a_split_the_later_choice_stands(space):
    space.change_settings(end_of_word="$")
    space.change_settings(split="gpt2")
    assert own_settings(space) == Settings(split="gpt2")
    space.change_settings(end_of_word="$")
    assert own_settings(space) == Settings(split="words", end_of_word="$")


def test_only_a_change_to_the_merges_themselves_resets_the_step(space):
    space.view(MergesView).step = 3
    space.change_settings(max_merges=9, min_count=1)
    assert space.view(MergesView).step == 3
    space.change_settings(lowercase=False)
    assert space.view(MergesView).step == 0


def test_undo_returns_the_text_its_settings_and_its_step(space):
    space.use_corpus(Corpus(STORY))
    space.view(MergesView).step = 40
    space.use_example("dna")
    space.undo()
    assert (space.scene.corpus.text, space.scene.settings) == (STORY, Settings())
    assert (space.view(MergesView).step, space.earlier) == (40, None)


def test_a_refused_setting_is_not_remembered(space):
    with pytest.raises(InputError):
        space.change_settings(max_merges=10**6)
    assert (space.scene.settings, own_settings(space)) == (WONDERS.settings, Settings())


def test_two_texts_in_one_language_are_no_edit_of_each_other():
    assert not is_small_edit(STORY[:4000], STORY[4000:8000])
    assert is_small_edit(STORY, STORY.replace("the", "teh", 20))


def test_the_defaults_are_no_conventions_to_offer(space):
    space.use_example("turtle")
    space.use_corpus(Corpus(STORY))
    space.change_settings(lowercase=True)
    assert space.lost_conventions is None


def test_special_tokens_are_still_the_visitors_choice_after_a_reload(space):
    space.change_settings(special_tokens=("<s>",))
    space.choices = json.decode(json.encode(space.choices), type=Choices)
    space.change_settings(ties="greatest")
    assert own_settings(space) == Settings(ties="greatest", special_tokens=("<s>",))


@pytest.mark.parametrize("algorithm", ["wordpiece", "unigram"])
def test_the_order_of_word_counts_and_algorithm_does_not_matter(algorithm):
    counts = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5, "zax": 1}
    first, second = Workspace(), Workspace()
    first.use_table(Corpus.from_counts(counts.items()), "")
    first.use_algorithm(algorithm)
    second.use_algorithm(algorithm)
    second.use_table(Corpus.from_counts(counts.items()), "")
    assert first.scene == second.scene
    assert (first.scene.settings.base, first.scene.settings.min_count) == ("chars", 1)


def test_own_merges_that_a_setting_drops_come_back_with_undo():
    space = Workspace()
    space.take_pair(0, (119, 101))
    before = space.link()
    space.change_settings(lowercase=True)
    assert not space.scene.method.own_merges
    space.undo()
    assert (space.link(), space.choices.settings) == (before, {})


@pytest.mark.parametrize(
    "drop",
    [
        lambda space: space.use_example("turtle"),
        lambda space: space.take_pair(0, (101, 114)),
        Workspace.drop_own_merges,
    ],
)
def test_however_own_merges_are_dropped_undo_brings_them_back(drop):
    space = Workspace()
    space.take_pair(0, (119, 101))
    space.take_pair(1, (115, 116))
    before = space.link()
    drop(space)
    assert space.link() != before
    space.undo()
    assert space.link() == before


@pytest.mark.parametrize("wrong_texts", [[], ["low lower"], ["low lower", STORY[1:]]])
def test_a_link_that_lacks_its_book_keeps_its_run_for_that_book(wrong_texts):
    sender = Workspace()
    sender.use_corpus(Corpus(STORY))
    sender.change_settings(lowercase=True)
    sender.take_pair(2, (115, 116))
    space = Workspace(sender.link())
    assert space.scene.missing_corpus
    for text in wrong_texts:
        space.use_corpus(Corpus(text))
        assert (space.view(MergesView).step, space.scene.method.own_merges) == (0, ())
        assert "not the text" in space.remark
    space.use_corpus(Corpus(STORY))
    assert (space.scene, space.link()) == (sender.scene, sender.link())


@pytest.mark.parametrize(
    ("page", "merges_of", "used"),
    [
        ("encode", "", 2),
        ("encode", "gpt2", 2),
        ("encode", "mine", None),
        ("compare", "", 2),
        ("compare", "mine", 2),
        ("compare", "gpt2", None),
    ],
)
def test_a_links_number_of_merges_is_for_its_own_page_and_tokenizer(page, merges_of, used):
    space = Workspace({"tokenizer": "gpt2", "first_merges": "2", "merges_of": merges_of}, page)
    own, other = (EncodeView, CompareView) if page == "encode" else (CompareView, EncodeView)
    assert space.view(own).first_merges == used
    space.turn_to("compare" if page == "encode" else "encode", {})
    assert space.view(other).first_merges is None


def test_a_page_cannot_reach_another_pages_view():
    with pytest.raises(TypeError):
        Workspace(page="encode").view(CompareView)


def test_the_watched_sentence_stays_with_its_corpus():
    space = Workspace({"watched": "a slow turtle"})
    space.change_settings(lowercase=True)
    assert space.view(MergesView).watched == "a slow turtle"
    space.use_example("japanese")
    assert space.view(MergesView).watched == ""


def test_an_examples_start_leaves_with_its_text_and_a_chosen_one_waits():
    space = Workspace({"example": "superbpe"})
    space.use_corpus(TABLE)
    assert space.scene.method == Method()
    space.use_start("superbpe")
    space.use_example("turtle")
    assert space.scene.method == Method()
    space.use_corpus(Corpus(STORY))
    assert space.scene.method == Method(start="superbpe")


@pytest.mark.parametrize(("start", "limit"), [("superbpe", "1.5 MB"), ("gpt2", "2 MB")])
def test_a_corpus_past_the_limit_of_a_start_is_refused_whole(start, limit):
    space, large = Workspace({"start": start, "step": "1"}), Corpus("ab " * 700_000)
    before = space.link()
    with pytest.raises(InputError, match=limit):
        space.use_corpus(large)
    assert space.link() == before
    space.use_start("")
    space.use_corpus(large)
    with pytest.raises(InputError, match=limit):
        space.use_start(start)
    assert (space.scene.method, space.choices.start) == (Method(), "")


def test_after_back_a_pages_address_tells_its_view():
    space = Workspace({"example": "story"}, "compare")
    space.turn_to("merges", {"example": "dna", "step": "5"})
    assert space.view(MergesView).step == 0
    space.turn_to("merges", {"example": "story", "step": "5"})
    assert space.view(MergesView).step == 5
