import pytest

import bpe
from bpe.stages import stages
from bpe_explorer.compare.passages import passage_count, passage_span, tokens_between
from bpe_explorer.corpus.corpus import Corpus
from tests.support import sample

MARKED = bpe.Settings("chars", "words", "_", max_merges=100)


def spans(text):
    return [passage_span(Corpus(text), n) for n in range(1, passage_count(Corpus(text)) + 1)]


@pytest.mark.parametrize("name", ["story.txt", "dna.txt", "japanese.txt", "emoji_chat.txt"])
def test_the_passages_cover_the_text_and_hold_no_unknown_that_the_whole_lacks(name):
    text = sample(name)
    assert "".join(text[start:end] for start, end in spans(text)) == text
    assert max(end - start for start, end in spans(text)) < 250
    for tokenizer in (bpe.WordTokenizer(text), bpe.train_wordpiece(text, MARKED)):
        for span in spans(text):
            ids = tokens_between(tokenizer, text, *span)
            assert ids
            assert tokenizer.unknown_id not in ids


@pytest.mark.parametrize("settings", [bpe.Settings(max_merges=100), MARKED])
def test_the_passages_tokens_are_those_of_the_whole_text(settings):
    text = sample("story.txt")[:3000]
    for tokenizer in (bpe.train(text, settings), bpe.WordTokenizer(text), bpe.ByteTokenizer()):
        ids = [token for span in spans(text) for token in tokens_between(tokenizer, text, *span)]
        assert ids == tokenizer.encode(text)


def test_a_token_that_crosses_a_cut_is_shown_whole():
    text = sample("dna.txt")
    tokenizer = bpe.train(text, bpe.Settings("chars", "none", max_merges=100))
    [word] = stages(tokenizer, text)[0].words
    for start, end in spans(text):
        touching = [token.id for token in word.tokens if token.end > start and token.start < end]
        assert tokens_between(tokenizer, text, start, end) == touching
