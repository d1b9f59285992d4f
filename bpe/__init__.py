"""Byte-pair encoding, written to be read.

Start with `textbook`, which is all of it in one page. In the fast version, text flows through
`split` and `alphabet` onto a `tape`, where `trainer` learns merges and `encoder` applies them.
`subword` is the shape that BPE shares with `wordpiece` and `unigram`.

>>> tokenizer = train("low lower lowest slower")
>>> [tokenizer.token_bytes(token) for token in tokenizer.encode("slowly")]
[b's', b'low', b'l', b'y']
"""

from bpe.api import from_hub, from_tiktoken, gpt2, load, train, train_unigram, train_wordpiece
from bpe.baselines import ByteTokenizer, CharacterTokenizer, WordTokenizer
from bpe.comparison import compare
from bpe.errors import InputError
from bpe.settings import Settings
from bpe.text import read_text

__all__ = [
    "ByteTokenizer",
    "CharacterTokenizer",
    "InputError",
    "Settings",
    "WordTokenizer",
    "compare",
    "from_hub",
    "from_tiktoken",
    "gpt2",
    "load",
    "read_text",
    "train",
    "train_unigram",
    "train_wordpiece",
]
