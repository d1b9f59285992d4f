"""What tokenizers are called: by a name in links, and by a label on screen."""

from bpe_explorer.server.published import OFFERS

UPLOADED = "uploaded"
SHARED_WITH = {"o200k_base": " (GPT-5 uses the same encoding)"}  # by tiktoken's table of models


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
