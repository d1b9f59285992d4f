from functools import lru_cache

import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.formats import hub
from bpe.formats.pretrained import LISTED
from tests.support import MARKUP, MULTILINGUAL, ROOT

pytestmark = [pytest.mark.usefixtures("models"), pytest.mark.slow]

ADDED = ["<|endoftext|>", " <mask>", "[MASK]", "</s>", "<|im_start|>", "<extra_id_3>", "    "]
# Equally likely cuts of the asterisks are decided by the last bit of a score.
HARD = MULTILINGUAL + MARKUP + "a\x04b the**************** " + "x".join(ADDED)


@lru_cache(maxsize=1)
def both(name):
    repository, revision, _ = LISTED[name]
    path = hub.Repository(repository, revision).download("tokenizer.json")
    return bpe.from_hub(repository), tokenizers.Tokenizer.from_file(str(path))


def samples():
    paths = sorted((ROOT / "sample_texts").rglob("*.txt"))
    return "".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize("name", LISTED)
def test_a_listed_model_gives_the_librarys_ids(name):
    ours, theirs = both(name)

    def check(text, special_tokens):
        theirs.encode_special_tokens = not special_tokens
        before, after = ours.template
        ids = ours.encode(text, special_tokens)
        assert [*before, *ids, *after] == theirs.encode(text).ids
        assert ours.decode(ids) == theirs.decode(ids, skip_special_tokens=False)

    assert type(ours.model).__name__ == LISTED[name].algorithm
    assert ours.vocab_size == theirs.get_vocab_size()
    check(HARD + samples(), special_tokens=True)
    check(HARD, special_tokens=False)
    texts = st.lists(st.text() | st.sampled_from(ADDED)).map("".join)
    given(texts, st.booleans())(check)()


def test_gpt2_has_its_own_ids():
    gpt2 = bpe.gpt2()
    assert gpt2.encode("strawberry") == [301, 1831, 8396]
    assert (gpt2.vocab_size, len(gpt2.merges), gpt2.merges[0].count) == (50_256, 50_000, None)
    assert gpt2.token_bytes(0) == b"!"
    assert gpt2.encode(HARD + samples()) == bpe.from_hub("gpt2").encode(HARD + samples())


def test_the_special_token_is_plain_text_unless_asked_for():
    published = bpe.from_hub("gpt2")
    assert published.encode("<|endoftext|>") == [27, 91, 437, 1659, 5239, 91, 29]
    assert published.encode("<|endoftext|>", special_tokens=True) == [50_256]
    assert (published.decode([50_256]), published.vocab_size) == ("<|endoftext|>", 50_257)


def test_gpt2_cannot_be_saved_in_our_format():
    for published in bpe.gpt2(), bpe.from_hub("gpt2"):
        with pytest.raises(bpe.InputError, match="GPT-2"):
            published.to_json()
