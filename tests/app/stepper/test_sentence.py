"""The watched sentence, and the names of parts of characters."""

import pytest
from hypothesis import given, settings

import bpe
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.recording.merging import record_training, record_wordpiece
from bpe_explorer.recording.sentence import sentence_of
from bpe_explorer.recording.unigram import record_unigram
from bpe_explorer.stepper.blocks import block
from bpe_explorer.stepper.excerpts import LONGEST_WATCHED, excerpt, watch
from bpe_explorer.tokens.cards import Part
from tests.app.stepper.reading import example_run, tokens_on_layout
from tests.support import any_settings, corpora, sample, split_words


@given(corpora, corpora, any_settings())
def test_a_sentence_is_at_each_step_what_the_merges_so_far_make_of_it(corpus, sentence, chosen):
    run = record_training(corpus, chosen)
    watched = watch(run, sentence)
    for done in {0, run.total // 2, run.total}:
        by_word = run.tokenizer.first(done).encode_words(split_words(watched.text, chosen))
        assert tokens_on_layout(watched.layout, done) == [t for word in by_word for t in word]


@pytest.mark.parametrize("record", [record_wordpiece, record_unigram])
@settings(max_examples=25)
@given(corpus=corpora, chosen=any_settings())
def test_the_corpus_typed_as_a_sentence_is_cut_as_in_training(record, corpus, chosen):
    corpus = corpus[:LONGEST_WATCHED]
    run = record(corpus, chosen)
    typed, trained = watch(run, corpus).layout, excerpt(run, "text").layout
    for done in range(run.total + 1):
        assert tokens_on_layout(typed, done) == tokens_on_layout(trained, done)


def test_unigram_ends_with_its_encoding_of_a_sentence_with_unknown_characters():
    run = record_unigram("hug pug pun hugs " * 3, bpe.Settings("chars", min_count=1))
    layout = watch(run, "mug 🐢🐢 hugs").layout
    assert tokens_on_layout(layout, run.total) == run.tokenizer.encode("mug 🐢🐢 hugs")


@pytest.mark.parametrize("name", ["story", "japanese", "dna", "code", "emoji"])
def test_the_first_sentence_to_watch_is_a_short_one_of_the_corpus(name):
    text = EXAMPLES[name].read()
    sentence = sentence_of(text, example_run(name))
    assert sentence in text
    assert 30 < len(sentence.encode()) <= 60


def test_a_part_of_a_character_is_named_by_bytes_that_are_its_own():
    run = record_training(sample("languages/training/hindi.txt"), bpe.Settings(max_merges=60))
    drawn = block(run, range(run.total + 1))
    lines = [table.name for table in drawn.tables] + [frame.reason[0] for frame in drawn.frames]
    parts = [part for line in lines for part in line if isinstance(part, Part)]
    assert len(parts) > 100
    for part in parts:
        (start, end), data = part.edges, run.notation.text_bytes(part.id)
        lead = start.character[-1].encode()[: start.before] if start else b""
        trail = end.character[-1].encode()[end.before :] if end else b""
        whole = (lead + data + trail).decode()
        assert not start or whole[0] == start.character[-1]
        assert not end or whole[-1] == end.character[-1]


def test_a_short_corpus_is_drawn_in_the_order_of_its_text():
    layout = excerpt(example_run("hugging-face"), "words").layout
    assert [line.tag for line in layout.lines] == ["× 10", "× 5", "× 12", "× 4", "× 5"]
