import pytest

import bpe
from bpe.notation import Notation, plain
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.published import open_by_name
from bpe_explorer.vocabulary.catalogue import catalogue_of, search, usage_of
from bpe_explorer.vocabulary.overview import headline, length_chart
from bpe_explorer.vocabulary.portrait import Branch, portrait
from bpe_explorer.vocabulary.wall import listed, whole_cards
from tests.app.encode.reading import handle
from tests.support import TURTLE

TURTLE_BPE = bpe.train(TURTLE)
CHOSEN = handle(TURTLE_BPE)
KINDS, USAGE = catalogue_of(CHOSEN), usage_of(CHOSEN, Corpus(TURTLE))


def test_uses_tell_swallowed_tokens_from_absent_ones():
    assert list(USAGE.uses[256:]) == [0, 1, 1, 2]
    assert USAGE.swallowed == {256, *b"lowe"}


def test_each_view_has_its_order():
    assert list(listed(CHOSEN, None, "order")[:5]) == [256, 257, 258, 259, 0]
    assert list(listed(CHOSEN, None, "longest")[:4]) == [259, 258, 257, 256]
    corpus = Corpus("low\n" * 5 + "lowe\n" * 4)
    assert list(listed(CHOSEN, corpus, "rare")) == [256, 259, 258]
    assert list(listed(CHOSEN, corpus, "common")) == [10, 257, 258]
    assert headline(CHOSEN, corpus) == (
        "It has 260 tokens: 4 learned, 256 base symbols. "
        ""
        "3 of the learned tokens (75.0%) appear fewer than 5 times in the corpus."
    )
    lengths = length_chart(CHOSEN).data
    assert list(lengths["Length"]) == ["2 bytes", "3 bytes", "4 bytes", "5 bytes"]
    assert list(lengths["Learned tokens"]) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("LOW", [257, 258, 259]),
        ("␣l", [259]),
        ("lowe", [258, 259]),
        ("256", [256]),
        ("6c 6f", [256]),
        ("(", [40]),
        ("zz", []),
    ],
)
def test_search_takes_text_an_id_or_bytes(query, found):
    assert search(TURTLE_BPE, KINDS.in_order, query) == found


def test_a_portrait_has_the_tree_and_the_merge():
    figure = portrait(257, CHOSEN, Corpus(TURTLE))
    assert figure.root == Branch(257, [Branch(256, [Branch(108), Branch(111)]), Branch(119)])
    assert figure.facts[1:3] == [
        ("Made by", "merge 2, when the pair occurred 4 times"),
        ("In the corpus", "used once"),
    ]


def test_a_long_token_is_shown_whole():
    tokenizer = bpe.train(("x" * 256 + "\n") * 2)
    [token] = tokenizer.encode("x" * 256)
    assert plain(whole_cards([token], Notation(tokenizer))[token].look) == "x" * 256


@pytest.mark.slow
@pytest.mark.usefixtures("models")
@pytest.mark.parametrize(
    ("name", "query", "first"),
    [
        ("gpt2", "Ġthe", 262),
        ("gpt2", "<|end", 50256),
        ("t5-small", " the", 8),
        ("bert-base-uncased", "##ing", 2075),
    ],
)
def test_a_published_vocabulary_is_listed_whole_and_searched_as_it_is_written(name, query, first):
    chosen = open_by_name(name)
    tokenizer, tokens = chosen.tokenizer, catalogue_of(chosen).in_order
    assert sorted(tokens) == list(range(tokenizer.vocab_size))
    assert search(tokenizer, tokens, query)[0] == first


@pytest.mark.usefixtures("models")
def test_a_letter_is_found_as_its_file_writes_it():
    gpt2 = open_by_name("gpt2").tokenizer
    assert search(gpt2, range(gpt2.vocab_size), "Ã©")[:1] == gpt2.encode("é")
