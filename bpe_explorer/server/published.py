"""The published tokenizers that are listed, and the one copy of each that visitors share."""

from dataclasses import replace
from typing import NamedTuple

from bpe.formats.hub import Repository
from bpe.formats.huggingface.reader import read_tokenizer_json
from bpe.formats.pretrained import LISTED, locate
from bpe.formats.ranks import from_tiktoken
from bpe.notation import Notation
from bpe_explorer.server.cache import digest, remember_model
from bpe_explorer.server.opening import folder_for, keep_on_disk, opened, warmed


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


@remember_model
def load_published(name: str) -> Notation:
    if name in OPENAI:
        return warmed(from_tiktoken(name))
    # Only listed models use the hub's own cache. It may hold the host's private models, and
    # visitors can name any number of others.
    folder = None if name in OFFERS else folder_for(digest(name))
    repository = Repository(*locate(name), folder=folder)
    try:
        path = repository.download("tokenizer.json")
        data = path.read_bytes()
    finally:
        if folder:
            keep_on_disk(folder)
    return opened(
        data, lambda data: replace(read_tokenizer_json(data), repository=repository.at(path))
    )
