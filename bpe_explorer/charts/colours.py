"""One colour for each tokenizer, on every page. All of them read on light and on dark.

None is amber, which means the next pair to merge.
"""

from zlib import crc32

NEUTRAL = "#7f8a9b"
COLOURS = {
    "character": "#3d7fd1",
    "byte": "#9368d8",
    "word": "#a9714b",
    "BPE": "#14917c",
    "BPE with your merges": "#5fae3c",
    "English BPE": "#4c9a8f",
    "WordPiece": "#8c8c1e",
    "Unigram": "#2596b5",
    "GPT-4o": "#5b6ee1",
    "GPT-4": "#a8627a",
    "Qwen3": "#3f8fa8",
    "DeepSeek-V3": "#c2667a",
    "Phi-3": "#7d8f69",
    "GPT-2": "#d1508a",
    "RoBERTa": "#7a6bd6",
    "Pythia": "#6f76e0",
    "SmolLM2": "#b8434f",
    "BERT": "#6aa121",
    "mBERT": "#b55bc4",
    "T5": "#5c8ca3",
    "XLM-R": "#3f9e52",
}
_FOR_OTHERS = ("#c2667a", "#8a7fb8", "#6f9a8a", "#4f9fc9", "#9a7b73")


def colour_of(tokenizer: str) -> str:
    """Return the colour for a tokenizer's label. An unlisted one gets it from its spelling."""
    return COLOURS.get(tokenizer) or _FOR_OTHERS[crc32(tokenizer.encode()) % len(_FOR_OTHERS)]
