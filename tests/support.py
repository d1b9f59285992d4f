"""Texts and strategies that several test modules use."""

import json
import tomllib
from pathlib import Path

from hypothesis import strategies as st

from bpe import Settings
from bpe.settings import CHOICES
from bpe.text.split import words_in_pieces

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DATA = ROOT / "tests" / "data"
WORKED = json.loads((DATA / "worked_examples.json").read_text(encoding="utf-8"))
TURTLE = "low lower lowest slower 🐢"

MULTILINGUAL = (
    "It's 12345 o'clock—I'LL go!  Größe, naïve, İstanbul.\n\n\tdef f(x): return x**2  # ∩\r\n"
    "Привет, мир. مرحبا بالعالم 123 विकिपीडिया สวัสดี 吾輩は猫である 안녕하세요 "
    "👩‍🔧🇯🇵🐢 e\u0301\u00a0\0  "
)
MARKUP = "a<b<c <img src=x> **x** $x$ :red[x] ![](x) =1+1 </script> <!--"

# Few symbols, so that ties, overlaps and look-alikes of the marker are the rule.
corpora = st.lists(st.text("aaabbA_é🐢 .\n", max_size=9), max_size=14).map(" ".join)


def split_words(text, settings):
    """Return the words that training sees: those between the special tokens."""
    return [word for words in words_in_pieces(text, settings) for word in words]


def spell_all(tokenizer):
    return list(map(tokenizer.token_bytes, range(tokenizer.vocab_size)))


@st.composite
def any_settings(draw, may_join_marker=False):
    split = draw(st.sampled_from([*CHOICES["split"], "words"]))
    marker = draw(st.sampled_from(["", "_", "ab", "</w>"])) if split == "words" else ""
    return Settings(
        base=draw(st.sampled_from(CHOICES["base"])),
        split=split,
        end_of_word=marker,
        lowercase=draw(st.booleans()),
        strip_punctuation=draw(st.booleans()),
        ties=draw(st.sampled_from(CHOICES["ties"])),
        min_count=draw(st.integers(1, 3)),
        max_merges=draw(st.sampled_from([1000, 5, 0])),
        joined_marker=bool(marker) and may_join_marker and draw(st.booleans()),
    )


def sample(name):
    return (ROOT / "sample_texts" / name).read_text(encoding="utf-8")
