"""What a reader must know before taking two figures as like for like."""

from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.method import settings_for
from bpe.app.corpus.workspace import Workspace
from bpe.app.server.cache import remember
from bpe.app.stepper.run import ALGORITHM_NAMES


def with_caveats(note: str, space: Workspace, measured: Corpus) -> str:
    settings, algorithm = space.scene.settings, space.scene.method.algorithm
    sentences = [note]
    if settings_for(algorithm, settings) != settings_for(algorithm, space.settings_under("bpe")):
        name = ALGORITHM_NAMES[algorithm]
        sentences.append(f"BPE and {name} each have their own default settings, as on Merges.")
    if settings.special_tokens and _holds_any(measured, settings.special_tokens):
        sentences.append("Special tokens are measured as plain text, by every tokenizer.")
    return " ".join(sentences).strip()


@remember
def _holds_any(corpus: Corpus, tokens: tuple[str, ...]) -> bool:
    return any(map(corpus.text.__contains__, tokens))
