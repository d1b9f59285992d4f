"""The calls that let the `tokenizers` library find added tokens, normalize and split.

Nothing can interrupt the library's regular expressions, so for a pattern that we do not know this
file is run as a program, which can be stopped. That is why it imports nothing of ours.
"""

import json
import sys
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Unit = Literal["word", "character"]
# For each unit, its id (0 unless it is an added token), its text, and its place in the whole.
Found = tuple[list[int], list[str], list[tuple[int, int]]]

# A model that knows nothing gives back what it was handed: Unigram as words, BPE as characters.
_NOTHING = "\ufdd0nothing"
_EMPTY_MODELS = {
    "word": {"type": "Unigram", "vocab": [[_NOTHING, 0.0]], "unk_id": 0},
    "character": {"type": "BPE", "vocab": {_NOTHING: 0}, "merges": [], "unk_token": _NOTHING},
}


def without_model(
    parts: dict[str, object], unit: Unit = "word", special_tokens: bool = False
) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer: Tokenizer = Tokenizer.from_str(json.dumps(parts | {"model": _EMPTY_MODELS[unit]}))
    tokenizer.encode_special_tokens = not special_tokens  # it means "encode them as plain text"
    return tokenizer


def find(tokenizer: "Tokenizer", text: str) -> Found:
    encoding = tokenizer.encode(text, add_special_tokens=False)
    return encoding.ids, encoding.tokens, encoding.offsets


def serve() -> None:
    """Answer each two lines, a setup and a text, with what is found or with an error's message."""
    build = lru_cache(4)(lambda setup: without_model(*json.loads(setup)))
    for setup, text in zip(sys.stdin, sys.stdin, strict=False):
        try:
            print(json.dumps(find(build(setup), json.loads(text))), flush=True)
        except BaseException as error:  # a panic of the library is no Exception
            print(json.dumps(str(error)), flush=True)


if __name__ == "__main__":
    serve()
