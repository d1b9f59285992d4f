import base64
import zlib
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.page_views import MergesView
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.corpus.workspace import Workspace
from tests.support import TURTLE, any_settings, sample

# Released links. They must open, as they are, in every later release.
VERSION_1 = (
    "v=1&base=chars&split=words&end_of_word=%3C%2Fw%3E&lowercase=true&strip_punctuation=true"
    "&ties=greatest&min_count=1&max_merges=7&step=3&tokenizer=gpt2&first_merges=2"
    "&encoding_step=1&measure=new&drill=homework&text=a+%26+b"
    "&corpus=eNrLyS9XyMkvTy0Ck8UlCsUQ3of5ExYBAKDxC_c"
)


def space_of(query):
    return Workspace(dict(parse_qsl(query, keep_blank_values=True)))


def opened(query):
    return space_of(query).scene


def test_version_1_links_open_whole():
    chosen = bpe.Settings("chars", "words", "</w>", True, True, "greatest", 1, 7)
    corpus = Corpus(TURTLE, "Text from a link")
    assert opened(VERSION_1) == Scene(corpus, chosen, text="a & b", tokenizer="gpt2")
    assert {page: view for page, view in space_of(VERSION_1).written_views().items() if view} == {
        "merges": {"step": "3"},
        "compare": {"measure": "new", "first_merges": "2"},
        "encode": {"first_merges": "2", "encoding_step": "1"},
        "practice": {"drill": "homework"},
    }


def test_the_short_form():
    assert urlencode(links.to_parameters(Scene(), MergesView(step=2))) == "example=turtle&step=2"


@given(
    st.text() | st.sampled_from(list(EXAMPLES)),
    any_settings(),
    st.integers(0, 50_000),
    st.none() | st.text(),
)
def test_a_link_reopens_the_view(text, chosen, step, trial):
    corpus = Corpus.from_example(text) if text in EXAMPLES else Corpus(text, "Text from a link")
    scene = Scene(corpus, chosen, text=trial)
    space = space_of(urlencode(links.to_parameters(scene, MergesView(step))))
    assert (space.scene, space.view(MergesView)) == (scene, MergesView(step))


def test_a_link_cut_anywhere_is_refused():
    for length in range(1, len(VERSION_1)):
        with pytest.raises(bpe.InputError):
            opened(VERSION_1[:length])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (VERSION_1.replace("XyMk", "XyMl"), "edited"),
        (VERSION_1 + "AAAA", "edited"),
        (VERSION_1 + "é", "edited"),
        (VERSION_1.replace("v=1", "v=2"), "format version"),
        (VERSION_1.removeprefix("v=1&"), "version is missing"),
        ("example=tortoise", "tortoise"),
        ("step=-1", "step"),
        ("ties=coin", "ties"),
        ("lowercase=maybe", "lowercase"),
        ("max_merges=50001", "50,000"),
        ("tokenizer=../secret", "hub"),
        ("tokenizer=https://example.org/a", "hub"),
        ("pattern=(", "pattern"),
    ],
    ids=lambda value: value[-20:],
)
def test_an_edited_link_is_refused_with_the_cause(query, cause):
    with pytest.raises(bpe.InputError, match=cause):
        opened(query)


def test_a_link_may_not_inflate_past_the_limit():
    packed = base64.urlsafe_b64encode(zlib.compress(b"a " * 3_000_000)).decode()
    with pytest.raises(bpe.InputError, match="past the limit"):
        links.from_parameters({"v": "1", "corpus": packed})


def test_what_does_not_fit_is_left_out_and_the_rest_stays():
    story = sample("story.txt")
    assert links.to_parameters(Scene(Corpus(story)), MergesView(step=9)) == {
        "v": "1",
        "step": "9",
        "stored": Corpus(story).key[:12],
        "corpus": links.LEFT_OUT,
    }
    assert links.to_parameters(Scene(text=story)) == {
        "example": "turtle",
        "stored_text": Corpus(story).key[:12],
    }


def test_a_marker_and_its_split_go_together():
    assert opened("end_of_word=_").settings.split == "words"
    assert opened("example=sennrich&split=gpt2").settings.end_of_word == ""


def test_a_link_holds_a_hub_name_a_pattern_and_special_tokens():
    for chosen in (
        bpe.Settings(split="gpt2", pattern=r"\d|\D+", special_tokens=("<s>", "a+b")),
        bpe.Settings(split="words", end_of_word="</w>", joined_marker=True),
    ):
        scene = Scene(settings=chosen, tokenizer="google-t5/t5-small")
        assert opened(urlencode(links.to_parameters(scene))) == scene


def test_own_merges_stay_in_the_link_under_another_algorithm():
    parameters = {"example": "turtle", "algorithm": "wordpiece", "own": "1.119.101"}
    assert links.to_parameters(links.from_parameters(parameters)) == parameters
