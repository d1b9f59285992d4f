"""What a reader must know before taking two figures as like for like."""

from collections.abc import Sequence

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.method import settings_for
from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.lineup import Entrant
from bpe.app.server.cache import remember
from bpe.app.stepper.run import ALGORITHM_NAMES
from bpe.subword import SubwordTokenizer


def with_caveats(note: str, space: Workspace, entrants: Sequence[Entrant], *texts: Corpus) -> str:
    """Add to a note what sets the figures of these tokenizers apart from the expected ones."""
    settings, algorithm = space.scene.settings, space.scene.method.algorithm
    sentences = [note]
    if settings_for(algorithm, settings) != settings_for(algorithm, space.settings_under("bpe")):
        name = ALGORITHM_NAMES[algorithm]
        sentences.append(f"BPE and {name} each have their own default settings, as on Merges.")
    for entrant in entrants:
        if token := next(filter(None, (_special_token_in(text, entrant) for text in texts)), ""):
            sentences.append(
                f"The text holds {token}, a special token of {entrant.name}. It is measured here "
                "as ordinary text, although a library may read it as one token."
            )
    return " ".join(sentences).strip()


@remember
def _special_token_in(text: Corpus, entrant: Entrant) -> str:
    tokenizer = entrant.tokenizer
    if not isinstance(tokenizer, SubwordTokenizer) or not tokenizer.special_ids:
        return ""
    names = (tokenizer.added_tokens[token] for token in sorted(tokenizer.special_ids))
    return next(filter(text.text.__contains__, names), "")
