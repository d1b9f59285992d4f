"""Byte-pair encoding, written to be read.

Start with `textbook`, which is all of it on one page, and go on to `textbook_splitting`. In the
fast version, the modules in `text` prepare the words, and those in `merging` learn and apply the
merges. `wordpiece` and `unigram` hold the other two algorithms, and all three give a `Tokenizer`.

>>> tokenizer = train("low lower lowest slower")
>>> [tokenizer.token_bytes(token) for token in tokenizer.encode("slowly")]
[b's', b'low', b'l', b'y']
"""

from bpe.baselines import ByteTokenizer, CharacterTokenizer, WordTokenizer
from bpe.checking.merges import check_merges
from bpe.checking.programs import check_encoder, check_trainer
from bpe.comparison import compare
from bpe.errors import InputError
from bpe.extending import extend
from bpe.formats.opening import load
from bpe.formats.pretrained import from_hub, gpt2
from bpe.formats.ranks import from_tiktoken
from bpe.model import Merge
from bpe.settings import Settings
from bpe.text.reading import read_text
from bpe.tokenizer import Tokenizer
from bpe.training import train, train_unigram, train_wordpiece

__version__ = "2.0.0"

__all__ = [
    "ByteTokenizer",
    "CharacterTokenizer",
    "InputError",
    "Merge",
    "Settings",
    "Tokenizer",
    "WordTokenizer",
    "check_encoder",
    "check_merges",
    "check_trainer",
    "compare",
    "extend",
    "from_hub",
    "from_tiktoken",
    "gpt2",
    "load",
    "read_text",
    "train",
    "train_unigram",
    "train_wordpiece",
]
