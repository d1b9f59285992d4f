"""Files for other libraries. An export gives exactly our ids, or it is refused."""

import json
from typing import Any

import msgspec

from bpe.errors import InputError
from bpe.formats.huggingface.writer import check_exportable
from bpe.formats.ranks import write_ranks
from bpe.tokenizer import Tokenizer


def to_tiktoken(tokenizer: Tokenizer) -> str:
    """Write a rank file.

    Special tokens are not in a rank file: tiktoken takes them as an argument.
    """
    if not tokenizer.pattern or not tokenizer.model.applies_merges:
        raise InputError(
            "A rank file holds only byte-level BPE that is split by one pattern. "
            "Use to_huggingface for this tokenizer."
        )
    check_exportable(tokenizer)
    model = tokenizer.model
    if not model.is_cut_short:
        return write_ranks(model.vocabulary)
    made = set(model.made)  # it has only its first merges, and in a rank file a token is a rule
    return write_ranks([s * (len(s) == 1 or t in made) for t, s in enumerate(model.vocabulary)])


def document_for(tokenizer: Tokenizer) -> dict[str, Any]:
    """Return the contents of a tokenizer.json in which every id has a token.

    The library numbers added tokens by counting, and so does transformers when it adds one. After
    a hole among the ids, such as GPT-4 has, both would give out an id that is taken.
    """
    document, ids = tokenizer.document(), range(tokenizer.vocab_size)
    if isinstance(vocab := document["model"]["vocab"], dict):
        added = {name: token for token, name in tokenizer.added_tokens.items() if name not in vocab}
        if [*sorted(vocab.values()), *added.values()] != list(ids):
            vocab |= added
            # No text gives such a token: no merge makes it, and words have their spaces respelled.
            vocab |= {f"<unused {token}>": token for token in sorted({*ids} - {*vocab.values()})}
    return document


def to_huggingface(tokenizer: Tokenizer) -> str:
    """Write a tokenizer.json, in ASCII so that it survives any encoding that it is saved in."""
    return json.dumps(document_for(tokenizer))


def huggingface_file(tokenizer: Tokenizer) -> bytes:
    """Write a tokenizer.json as UTF-8, which takes far less time and memory."""
    return msgspec.json.encode(document_for(tokenizer))
