"""How many times longer the steps of a `tokenizer.json` can make a text, at worst.

Unicode's own tables (NFKC, lowercasing) count for nothing: however often they run, they expand a
character only once. So whatever another step writes is counted as if it were already expanded.
"""

import base64
import math
import unicodedata
from collections.abc import Sequence
from typing import Any

from bpe.errors import InputError

Step = dict[str, Any]

MOST_GROWTH = 32  # times. GPT-2's steps come to 4, and T5's to 12.
MOST_STEPS = 200
# A character has up to four bytes. The others may put spaces around it.
_GROWTH_OF_TYPE = {"ByteLevel": 4, "BertNormalizer": 2, "WordPiece": 2, "BPEDecoder": 2, "CTC": 2}
_LONGEST_EXPANSION = 18  # characters, which U+FDFA becomes


def check_growth(steps: Sequence[Step], part: str) -> None:
    if len(steps) > MOST_STEPS or growth_of(steps) > MOST_GROWTH:
        raise InputError(
            f"This file's {part} has too many steps, or could make a text more than "
            f"{MOST_GROWTH} times as long, which would fill the memory."
        )


def growth_of(steps: Sequence[Step]) -> float:
    return math.prod(max(1.0, _growth(step)) for step in steps)


def _growth(step: Step) -> float:
    match step:
        case {"type": "Replace", "pattern": {"String": old}, "content": new} if old:
            return len(_expanded(new)) / len(old)
        # These may write before every character, and keep it.
        case (
            {"type": "Replace", "content": new}
            | {"type": "Prepend", "prepend": new}
            | {"type": "Metaspace", "replacement": new}
        ):
            return 1 + len(_expanded(new))
        case {"type": "Precompiled", "precompiled_charsmap": written}:
            # It holds the size of a trie, the trie, and the replacements with a NUL after each.
            table = base64.b64decode(written)
            replacements = table[4 + int.from_bytes(table[:4], "little") :].decode()
            longest = max(map(len, _expanded(replacements).split("\0")))
            # SentencePiece's usual table is Unicode's. At 6 there is room for one, but not two.
            return 6 if longest <= _LONGEST_EXPANSION else longest
        case {"ids": list(ids)}:  # a special token in a post-processor's template
            return len(ids)
    return _GROWTH_OF_TYPE.get(str(step.get("type")), 1)


def _expanded(text: str) -> str:
    return unicodedata.normalize("NFKD", text)
