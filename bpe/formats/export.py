"""Files for other libraries. An export gives exactly our ids, or it is refused."""

import io
import json

from bpe.errors import InputError
from bpe.formats.huggingface.tokenizer import PublishedTokenizer
from bpe.formats.huggingface.writer import document_of
from bpe.formats.ranks import write_ranks
from bpe.merging.encoder import BPE
from bpe.settings import Settings
from bpe.tokenizer import Tokenizer, TrainedTokenizer

# For each setting that neither library could reproduce: why, and what to do.
_OBSTACLES = {
    "base": "an unseen character is id -1 here, and neither library has that id. Use bytes",
    "end_of_word": "neither library would read our end-of-word marker as we do. Remove it",
    "lowercase": "tiktoken does not lowercase, and Hugging Face differs on a final Σ. Turn it off",
    "strip_punctuation": "tiktoken keeps punctuation, and Hugging Face has its own list. Keep it",
}


def check_settings(tokenizer: Tokenizer) -> None:
    """Refuses one of ours whose settings cannot be exported."""
    if not isinstance(tokenizer, TrainedTokenizer):
        return
    for name, reason in _OBSTACLES.items():
        is_changed = getattr(tokenizer.settings, name) != getattr(Settings(), name)
        # WordPiece and Unigram have a real id for an unseen character.
        if is_changed and (name != "base" or isinstance(tokenizer.model, BPE)):
            raise InputError(f"This tokenizer cannot be exported exactly: {reason}.")


def to_tiktoken(tokenizer: Tokenizer) -> str:
    """Special tokens are not in a rank file: tiktoken takes them as an argument."""
    if not isinstance(tokenizer, TrainedTokenizer) or not isinstance(tokenizer.model, BPE):
        raise InputError(
            "A rank file holds only byte-level BPE that is split by one pattern. "
            "Use to_huggingface for this tokenizer."
        )
    check_settings(tokenizer)
    return write_ranks(tokenizer.model.vocabulary)


def to_huggingface(tokenizer: Tokenizer) -> str:
    """In ASCII, so that it survives whatever encoding the caller writes it in."""
    return json.dumps(_document(tokenizer))


def huggingface_file(tokenizer: Tokenizer) -> bytes:
    """The same as UTF-8, written piece by piece: long tokens take a fraction of the memory."""
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, "utf-8") as file:
        json.dump(_document(tokenizer), file, ensure_ascii=False)
        file.flush()
        return buffer.getvalue()


def _document(tokenizer: Tokenizer) -> object:
    if isinstance(tokenizer, PublishedTokenizer):
        # `encode` neither cuts a text short nor pads it.
        return json.loads(tokenizer.source) | {"truncation": None, "padding": None}
    assert isinstance(tokenizer, TrainedTokenizer)
    check_settings(tokenizer)
    return document_of(tokenizer)
