import pickle

import pytest

import bpe
from tests.support import TURTLE

TRAINED = bpe.train(TURTLE)
KINDS = {
    "bpe": TRAINED,
    "wordpiece": bpe.train_wordpiece(TURTLE),
    "unigram": bpe.train_unigram(TURTLE, vocab_size=14),
    "tokenizer.json": bpe.load(TRAINED.to_huggingface()),
    "rank file": bpe.from_tiktoken(TRAINED.to_tiktoken(), TRAINED.pattern),
}


@pytest.mark.parametrize("tokenizer", KINDS.values(), ids=KINDS)
class TestEveryKind:
    def test_reads_its_corpus_back(self, tokenizer):
        assert tokenizer.decode(tokenizer.encode(TURTLE)) == TURTLE
        assert (tokenizer.encode(""), tokenizer.decode([])) == ([], "")

    def test_writes_its_tokens(self, tokenizer):
        assert "".join(tokenizer.tokens("slowest")).replace("##", "") == "slowest"
        assert len(tokenizer.tokens(TURTLE)) == len(tokenizer.encode(TURTLE))

    def test_shows_itself_with_the_text_kept_as_text(self, tokenizer):
        html = tokenizer.show("low <img src=x>")._repr_html_()
        assert "low" in html
        assert "<img src=x>" not in html

    @pytest.mark.parametrize("token", [-1, 10**30, "a", 1.5, None])
    def test_names_an_id_outside_its_vocabulary(self, tokenizer, token):
        with pytest.raises(bpe.InputError, match=str(token)):
            tokenizer.decode([token])

    def test_its_ids_end_at_its_size(self, tokenizer):
        assert all(map(tokenizer.token_bytes, range(tokenizer.vocab_size)))
        with pytest.raises(bpe.InputError, match=f"0 to {tokenizer.vocab_size - 1}"):
            tokenizer.token_bytes(tokenizer.vocab_size)

    def test_locates_a_lone_surrogate(self, tokenizer):
        with pytest.raises(bpe.InputError, match="Character 5 is a lone surrogate"):
            tokenizer.encode("low \ud83d")

    def test_can_be_sent_to_another_process(self, tokenizer):
        copy = pickle.loads(pickle.dumps(tokenizer))
        assert copy.encode(TURTLE + "<s>") == tokenizer.encode(TURTLE + "<s>")


def test_merges_and_log_probs_are_there_where_they_mean_something():
    assert [merge[:3] for merge in KINDS["tokenizer.json"].merges] == [
        m[:3] for m in TRAINED.merges
    ]
    assert KINDS["wordpiece"].token_bytes(KINDS["wordpiece"].merges[0].right).startswith(b"##")
    assert len(KINDS["unigram"].log_probs) == KINDS["unigram"].vocab_size == 14
    assert not hasattr(KINDS["wordpiece"], "log_probs")
