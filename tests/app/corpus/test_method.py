from urllib.parse import parse_qsl, urlencode

import pytest

import bpe
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import MergesView
from bpe_explorer.corpus.training import train
from bpe_explorer.corpus.workspace import Workspace
from tests.support import TURTLE


def query(space):
    return urlencode(space.link())


def greedy_run(space):
    return train(space.scene.corpus, space.scene.bpe_settings)


def opened(address):
    return Workspace(dict(parse_qsl(address)))


def test_an_algorithm_brings_its_defaults_and_keeps_what_was_chosen():
    space = Workspace()
    space.change_settings(lowercase=True)
    space.use_algorithm("wordpiece")
    assert query(space) == "example=turtle&algorithm=wordpiece&lowercase=true"
    assert space.run().tokenizer.model.merges == bpe.train_wordpiece(TURTLE).merges
    assert opened(query(space)).run().key == space.run().key
    assert greedy_run(space).kind == "bpe"
    space.use_algorithm("bpe")
    assert space.scene.settings == bpe.Settings(lowercase=True)


def test_the_greedy_run_has_the_settings_that_bpe_would_have():
    for algorithm in ("wordpiece", "unigram"):
        for example in ("turtle", "sennrich"):
            space, plain = (opened(f"example={example}&algorithm={a}") for a in (algorithm, "bpe"))
            assert greedy_run(space).key == plain.run().key
            space.change_settings(max_merges=2)
            plain.change_settings(max_merges=2)
            assert greedy_run(space).key == plain.run().key


def test_a_link_under_wordpiece_tells_the_settings_of_the_bpe_beside_it():
    space = opened("algorithm=wordpiece")
    space.change_settings(min_count=1)
    assert opened(query(space)).scene.bpe_settings == bpe.Settings(min_count=1)


def test_a_course_example_brings_its_algorithm_and_a_sample_keeps_the_chosen_one():
    space = Workspace()
    for example, kind in [
        ("hugging-face-unigram", "unigram"),
        ("story", "unigram"),
        ("cs336", "bpe"),
    ]:
        space.use_example(example)
        assert space.scene.method.algorithm == kind
        assert opened(query(space)).scene == space.scene
    assert not opened("example=hugging-face-wordpiece&max_merges=9&min_count=6").run().notes


def test_own_merges_beat_greedy_and_survive_a_link_and_saving():
    space = Workspace()
    space.use_corpus(Corpus("abaabbaa"))
    space.change_settings(min_count=1, max_merges=2)
    space.take_pair(0, (98, 97))
    run = opened(query(space)).run()
    assert "own=1.98.97" in query(space)
    assert (run.steps[-1].tokens, run.greedy_tokens[-1], space.view(MergesView).step) == (4, 5, 1)
    assert run.name == "BPE with your merges"
    assert len(bpe.load(bpe.formats.saved.to_json(run.tokenizer)).encode("abaabbaa")) == 4
    assert greedy_run(space).steps[-1].tokens == 5
    space.undo_own_merge()
    assert (space.run().steps[-1].tokens, space.view(MergesView).step) == (5, 0)


def test_own_merges_leave_with_what_they_were_made_for():
    space = Workspace()
    space.take_pair(2, (101, 114))
    space.take_pair(1, (119, 101))
    assert space.scene.method.own_merges == ((1, (119, 101)),)
    space.use_algorithm("unigram")
    assert "own=2.119.101" in query(space)  # so that a reload does not lose them
    space.use_algorithm("bpe")
    space.change_settings(max_merges=3)
    assert space.run().own_steps == {1}
    space.take_pair(1, (256, 119))  # the winner
    assert space.scene.method.own_merges == ()
    space.take_pair(1, (119, 101))
    space.use_corpus(Corpus("another text"))
    assert space.scene.method.own_merges == ()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("algorithm=magic", "algorithm must be one of bpe, wordpiece, unigram"),
        ("own=0.1.2", "own must list"),
        ("own=1.-2.97", "own must list"),
        ("own=" + "_".join(f"{n}.1.2" for n in range(1, 52)), "up to 50"),
    ],
)
def test_a_bad_method_in_a_link_is_refused(address, cause):
    with pytest.raises(bpe.InputError, match=cause):
        opened(address)


def test_a_pair_that_does_not_occur_is_left_out():
    assert opened("own=1.999.999_2.0.0").run().merges == list(bpe.train(TURTLE).merges)
