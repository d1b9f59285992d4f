"""What `tok.tokens(text)` and `tok.show(text)` give. Nothing here imports Streamlit."""

from collections.abc import Iterable
from html import escape

from bpe.app.stepper import figures
from bpe.app.stepper.bundles import FIGURES
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.offline import offline_copy, page
from bpe.app.stepper.recording import record_encoding
from bpe.app.stepper.wording import counted
from bpe.encoder import BPE
from bpe.subword import SubwordTokenizer

SHOWN_TOKENS = 2000


def token_labels(tokenizer: SubwordTokenizer, ids: Iterable[int]) -> list[str]:
    return list(map(Lexicon(tokenizer).label, ids))


def notebook_html(tokenizer: SubwordTokenizer, text: str) -> str:
    """In a frame of its own, where it meets neither the notebook's styles nor its keys."""
    lexicon = Lexicon(tokenizer)
    if isinstance(tokenizer.model, BPE):
        document = offline_copy(record_encoding(text, tokenizer, lexicon), 0)
    else:
        ids = tokenizer.encode(text)
        note = f"The first {SHOWN_TOKENS:,} are shown." if len(ids) > SHOWN_TOKENS else ""
        strip = figures.strip(ids[:SHOWN_TOKENS], lexicon, note=note)
        document = page(counted(len(ids), "token"), FIGURES, [strip])
    return (
        f'<iframe title="Tokens, step by step" srcdoc="{escape(document)}" allow="fullscreen" '
        'style="width: 100%; height: 560px; border: 0"></iframe>'
    )
