import pytest
import tokenizers

import bpe
from bpe.comparison import measure
from bpe.formats import hub
from bpe.formats.pretrained import MODELS, ProductionTokenizer
from tests.support import MULTILINGUAL, ROOT, sample

pytestmark = pytest.mark.usefixtures("models")


def test_gpt2_has_its_own_ids():
    gpt2 = bpe.gpt2()
    assert gpt2.encode("strawberry") == [301, 1831, 8396]
    assert (gpt2.vocab_size, len(gpt2.merges), gpt2.merges[0].count) == (50_256, 50_000, None)
    assert gpt2.token_bytes(0) == b"!"


def test_gpt2_agrees_with_the_tokenizers_library():
    path = hub.download(MODELS["GPT-2"].repository, "tokenizer.json")
    theirs = tokenizers.Tokenizer.from_file(str(path))
    samples = sorted((ROOT / "sample_texts").rglob("*.txt"))
    text = MULTILINGUAL + "".join(path.read_text(encoding="utf-8") for path in samples)
    assert bpe.gpt2().encode(text) == theirs.encode(text).ids


def test_the_special_token_is_plain_text():
    ids = [27, 91, 437, 1659, 5239, 91, 29]
    assert bpe.gpt2().encode("<|endoftext|>") == ids
    assert ProductionTokenizer(MODELS["GPT-2"]).encode("<|endoftext|>") == ids


def test_gpt2_cannot_be_saved_in_our_format():
    with pytest.raises(bpe.InputError, match="GPT-2"):
        bpe.gpt2().to_json()


@pytest.mark.parametrize(
    ("name", "vocab_size", "knows_chinese"),
    [
        ("GPT-2", 50_257, True),
        ("SmolLM2", 49_152, True),
        ("mBERT", 119_547, True),
        ("T5", 32_100, False),
    ],
)
def test_production_tokenizers_are_measured_whole(name, vocab_size, knows_chinese):
    tokenizer = ProductionTokenizer(MODELS[name])
    assert tokenizer.vocab_size == vocab_size
    assert (measure(name, tokenizer, "我们的学校").unknown == 0) == knows_chinese
    story = sample("story.txt")
    assert measure(name, tokenizer, story).tokens > len(story.split())
