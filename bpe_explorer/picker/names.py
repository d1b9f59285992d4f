"""What tokenizers are called: by a name in links, and by a label on screen."""

from contextlib import suppress
from typing import NamedTuple

from bpe.errors import InputError
from bpe.formats.pretrained import LISTED, locate

MINE, UPLOADED = "mine", "uploaded"


class Offer(NamedTuple):
    label: str
    algorithm: str
    source: str  # its repository on the hub, or its name in tiktoken


OPENAI = {"o200k_base": "GPT-4o", "cl100k_base": "GPT-4"}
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

    >>> usual_name("openai-community/GPT2"), usual_name("Qwen/Qwen3-8B")
    ('gpt2', 'Qwen/Qwen3-8B')
    """
    with suppress(InputError):
        repository, revision = locate(name)
        if revision != "main":
            return repository.partition("/")[2].lower()
    return name


def label_of(name: str) -> str:
    return OFFERS[name].label if name in OFFERS else name
