"""What docs/conventions.md says about the ties of Hugging Face's `tokenizers`."""

import json

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

import bpe
from bpe.formats.byte_level import to_visible
from bpe.settings import CHOICES
from bpe.text.split import count_words
from tests.support import sample

STORY = sample("story.txt")


def theirs(pre_tokenizer):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizer
    trainer = trainers.BpeTrainer(min_frequency=2, show_progress=False)
    tokenizer.train_from_iterator([STORY], trainer)
    return json.loads(tokenizer.to_str())["model"]["merges"]


def ours(corpus, write=bytes.decode, **settings):
    tokenizer = bpe.train(corpus, **settings)
    return [[write(tokenizer.token_bytes(half)) for half in each[:2]] for each in tokenizer.merges]


def test_on_characters_hugging_face_takes_the_lowest_ids():
    merges = ours(STORY, base="chars", split="words", ties="lowest_ids")
    assert merges == theirs(pre_tokenizers.WhitespaceSplit())
    assert len(merges) > 500


def test_on_bytes_hugging_face_takes_the_lowest_ids_in_gpt2s_numbering():
    merges = theirs(pre_tokenizers.ByteLevel(add_prefix_space=False))
    # The characters that stand for the bytes sort in the order of GPT-2's ids.
    words = count_words(STORY, bpe.Settings(split="gpt2"))
    visible = {to_visible(word.encode()): count for word, count in words.items()}
    assert merges == ours(visible, base="chars", split="none", ties="lowest_ids")
    for ties in CHOICES["ties"]:
        assert merges != ours(STORY, to_visible, split="gpt2", ties=ties)
