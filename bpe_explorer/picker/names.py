"""What tokenizers are called: by a name in links, and by a label on screen."""

from contextlib import suppress

from bpe.errors import InputError
from bpe.formats.pretrained import LISTED, locate

MINE, UPLOADED = "mine", "uploaded"

_LABELS = {each.repository.partition("/")[2].lower(): label for label, each in LISTED.items()}
LISTED_NAMES = tuple(_LABELS)


def usual_name(name: str) -> str:
    """A listed model has one name, however it was typed.

    >>> usual_name("openai-community/GPT2"), usual_name("Qwen/Qwen3-8B")
    ('gpt2', 'Qwen/Qwen3-8B')
    """
    with suppress(InputError):
        repository, revision = locate(name)
        if revision != "main":
            return repository.partition("/")[2].lower()
    return name


def label_of(name: str) -> str:
    return _LABELS.get(name, name)


def algorithm_of(name: str) -> str | None:
    """Known without opening it only for a listed model."""
    return LISTED[_LABELS[name]].algorithm if name in _LABELS else None
