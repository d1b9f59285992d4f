"""What tokenizers are called: by a name in links, and by a label on screen."""

from typing import NamedTuple

from bpe.formats.pretrained import LISTED

MINE, UPLOADED = "mine", "uploaded"


class Offer(NamedTuple):
    label: str
    algorithm: str
    source: str  # its repository on the hub, or its name in tiktoken


OPENAI = {"o200k_base": "GPT-4o", "cl100k_base": "GPT-4"}
SHARED_WITH = {"o200k_base": " (GPT-5 uses the same encoding)"}  # by tiktoken's table of models
_CURRENT = {
    "Qwen/Qwen3-8B": "Qwen3",
    "deepseek-ai/DeepSeek-V3": "DeepSeek-V3",
    "microsoft/Phi-3-mini-4k-instruct": "Phi-3",  # Llama 2's tokenizer, with byte fallback
}
OFFERS = {name: Offer(label, "BPE", name) for name, label in (OPENAI | _CURRENT).items()} | {
    each.repository.partition("/")[2].lower(): Offer(label, each.algorithm, each.repository)
    for label, each in LISTED.items()
}


def usual_name(name: str) -> str:
    """Return the one name of a listed model, however it was typed.

    >>> usual_name("openai-community/GPT2"), usual_name("BERT"), usual_name("gpt-4o")
    ('gpt2', 'bert-base-uncased', 'o200k_base')
    """
    for usual, offer in OFFERS.items():
        if name.lower() in (usual.lower(), offer.label.lower(), offer.source.lower()):
            return usual
    return name


def label_of(name: str) -> str:
    return OFFERS[name].label if name in OFFERS else name
