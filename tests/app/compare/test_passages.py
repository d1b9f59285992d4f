from uuid import uuid4

import pytest

import bpe
from bpe.notation import Notation
from bpe.stages import stages
from bpe_explorer.compare.passages import passage_count, passage_span, tokens_between
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from tests.support import sample

MARKED = bpe.Settings("chars", "words", "_", max_merges=100)


def handle_of(tokenizer):
    notation = Notation(tokenizer)
    return Handle("", uuid4().hex, lambda: notation)


def spans(text):
    return [passage_span(Corpus(text), n) for n in range(1, passage_count(Corpus(text)) + 1)]


@pytest.mark.parametrize("name", ["story.txt", "dna.txt", "japanese.txt", "emoji_chat.txt"])
def test_the_passages_cover_the_text_and_hold_no_unknown_that_the_whole_lacks(name):
    text = sample(name)
    assert "".join(text[start:end] for start, end in spans(text)) == text
    assert max(end - start for start, end in spans(text)) < 250
    for tokenizer in (bpe.WordTokenizer(text), bpe.train_wordpiece(text, MARKED)):
        for span in spans(text):
            ids = tokens_between(handle_of(tokenizer), text, *span)
            assert ids
            assert tokenizer.unknown_id not in ids


@pytest.mark.parametrize("settings", [bpe.Settings(max_merges=100), MARKED])
def test_the_passages_tokens_are_those_of_the_whole_text(settings):
    text = sample("story.txt")[:3000]
    for tokenizer in (bpe.train(text, settings), bpe.WordTokenizer(text), bpe.ByteTokenizer()):
        ids = [
            token
            for span in spans(text)
            for token in tokens_between(handle_of(tokenizer), text, *span)
        ]
        assert ids == tokenizer.encode(text)


AWKWARD = {
    "one letter": "a" * 5000,
    "one word": "a " * 700,
    "digits": "x " + "1" * 1500 + " y",
    "spaces": "a" + " " * 1500 + "b.\n\n c",
    "dna": sample("dna.txt")[:1500],
    "japanese": sample("japanese.txt")[:700],
    "emoji": sample("emoji_chat.txt"),
}


def assert_passages_hold_the_whole_texts_tokens(tokenizer, text):
    handle = handle_of(tokenizer)
    whole = [t for part in stages(tokenizer, text) for word in part.words for t in word.tokens]
    for start, end in spans(text):
        touching = [t.id for t in whole if t.end > start and (t.start < end or t.end == end)]
        assert tokens_between(handle, text, start, end) == touching


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize(
    "settings",
    [
        bpe.Settings(max_merges=8),
        bpe.Settings(split="gpt4", max_merges=40),
        bpe.Settings("chars", "none", max_merges=8),
        bpe.Settings(split="none", lowercase=True, strip_punctuation=True, max_merges=40),
        MARKED,
    ],
)
def test_a_passage_has_the_whole_texts_tokens_that_touch_it(settings, name):
    text = AWKWARD[name]
    assert_passages_hold_the_whole_texts_tokens(bpe.train(text, settings), text)


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize("model", ["gpt2", "bert-base-uncased", "t5-small"])
def test_so_does_a_passage_under_a_published_model(model):
    tokenizer = bpe.from_hub(model)
    for text in AWKWARD.values():
        assert_passages_hold_the_whole_texts_tokens(tokenizer, text)
