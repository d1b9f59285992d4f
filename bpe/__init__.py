"""Byte-pair encoding, written to be read.

Text flows through `split` and `alphabet` onto a `tape`, where `trainer` learns merges and
`encoder` applies them. `tokenizer` holds the result.

>>> tokenizer = train("low lower lowest slower")
>>> [tokenizer.token_bytes(token) for token in tokenizer.encode("slowly")]
[b's', b'low', b'l', b'y']
"""

from bpe.baselines import ByteTokenizer, CharacterTokenizer, WordTokenizer
from bpe.comparison import compare
from bpe.errors import InputError
from bpe.formats.pretrained import gpt2
from bpe.formats.saved import load
from bpe.settings import Settings
from bpe.text import read_text
from bpe.trainer import train

__all__ = [
    "ByteTokenizer",
    "CharacterTokenizer",
    "InputError",
    "Settings",
    "WordTokenizer",
    "compare",
    "gpt2",
    "load",
    "read_text",
    "train",
]
