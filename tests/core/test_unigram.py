"""The Unigram model, beside the `tokenizers` library and a search of every cut."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import models

from bpe.errors import InputError
from bpe.unigram.model import Unigram
from bpe.unigram.textbook import every_cut

LETTERS = "aaabé🐢"
words = st.text(LETTERS, min_size=1, max_size=8)
# Few scores, so that paths tie, some of them only until the sum is rounded.
scores = st.sampled_from([-0.1, -0.2, -0.3, -1.0, -2.0, -3.0, -15.0])
tables = st.dictionaries(st.text(LETTERS, min_size=1, max_size=3), scores, max_size=25)


def model_of(table, unknown_id=0, **options):
    return Unigram([each.encode() for each in table], table.values(), unknown_id, **options)


@given(tables, st.lists(words | words.map("<unk>{}".format), min_size=5), st.booleans())
def test_ids_equal_the_librarys(table, texts, byte_fallback):
    some_bytes = {f"<0x{byte:02X}>": 0.0 for byte in "aé<unk>".encode()}
    table = {"<unk>": 0.0} | table | some_bytes
    ours = model_of(table, byte_fallback=byte_fallback)
    theirs = models.Unigram(list(table.items()), 0, byte_fallback)
    for word in texts:
        assert ours.encode_word(word) == [each.id for each in theirs.tokenize(word)]
        pieces = ours.cut(word)
        assert b"".join(word.encode()[start:end] for start, end, _ in pieces) == word.encode()


@given(tables, words)
def test_the_lattice_has_the_two_best_of_all_cuts(table, word):
    table = dict.fromkeys(LETTERS, -2.0) | table
    model = model_of(table, unknown_id=None)
    edges, best, runner_up = model.lattice(word)
    cuts = {cut: sum(table[token] for token in cut) for cut in every_cut(word, table)}
    paths = [best, runner_up] if runner_up else [best]
    assert [path.log_prob for path in paths] == pytest.approx(sorted(cuts.values())[::-1][:2])
    spelled = [tuple(list(table)[edge.token] for edge in path.edges) for path in paths]
    assert [cuts[cut] for cut in spelled] == pytest.approx([path.log_prob for path in paths])
    assert len(set(spelled)) == len(paths)
    assert [edge.token for edge in best.edges] == model.encode_word(word)
    assert len(edges) == sum(word.startswith(each, at) for each in table for at in range(len(word)))


def test_unknown_characters_score_below_the_rarest_token_and_fuse():
    model = model_of({"<unk>": 0.0, "a": -3.0})
    assert [edge.log_prob for edge in model.lattice("aé🐢").best.edges] == [-3, -13, -13]
    assert model.cut("aé🐢") == [(0, 1, 1), (1, 7, 0)]


def test_without_an_unknown_token_an_unknown_character_is_refused():
    with pytest.raises(InputError, match="no token for 'é'"):
        model_of({"a": -1.0}, unknown_id=None).encode_word("aé")


def test_in_a_tie_the_longer_last_token_wins():
    model = model_of(dict.fromkeys(["a", "b", "c", "ab", "bc"], -1.0), unknown_id=None)
    assert model.encode_word("abc") == [0, 4]
