"""What `tok.tokens(text)` and `tok.show(text)` give. Nothing here imports Streamlit."""

from collections.abc import Iterable
from html import escape
from itertools import islice

from bpe.app.encode.bundles import EXPLANATION
from bpe.app.encode.encoding import encode
from bpe.app.encode.focus import focus_on
from bpe.app.encode.one_word import word_steps
from bpe.app.stepper.figures import strip
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.offline import offline_copy, page
from bpe.app.stepper.recording import record_encoding
from bpe.app.stepper.wording import counted
from bpe.encoder import BPE
from bpe.subword import SubwordTokenizer

SHOWN_TOKENS = 2000
STEPPED_WORDS = 12


def token_labels(tokenizer: SubwordTokenizer, ids: Iterable[int]) -> list[str]:
    return list(map(Lexicon(tokenizer).label, ids))


def notebook_html(tokenizer: SubwordTokenizer, text: str) -> str:
    """In a frame of its own, where it meets neither the notebook's styles nor its keys."""
    lexicon = Lexicon(tokenizer)
    if isinstance(tokenizer.model, BPE):
        document = offline_copy(record_encoding(text, tokenizer, lexicon), 0)
    else:
        document = _word_by_word(text, tokenizer, lexicon)
    return (
        f'<iframe title="Tokens, step by step" srcdoc="{escape(document)}" allow="fullscreen" '
        'style="width: 100%; height: 560px; border: 0"></iframe>'
    )


def _word_by_word(text: str, tokenizer: SubwordTokenizer, lexicon: Lexicon) -> str:
    """WordPiece and Unigram have no order of steps across words, so each word has its own."""
    encoding = encode(tokenizer, text)
    ids = list(encoding.ids)
    firsts: dict[str | int, int] = {}
    for number, word in enumerate(encoding.words):
        if tokens := encoding.tokens_of(number):
            firsts.setdefault(word, tokens.start)
    note = f"The first {SHOWN_TOKENS:,} are shown. " if len(ids) > SHOWN_TOKENS else ""
    if len(firsts) > STEPPED_WORDS:
        note += f"Below are the steps of the first {STEPPED_WORDS} distinct words."
    ladders = [
        word_steps(tokenizer.model, focus_on(encoding, lexicon, token), lexicon)
        for token in islice(firsts.values(), STEPPED_WORDS)
    ]
    tokens_shown = strip(ids[:SHOWN_TOKENS], lexicon, note=note.strip())
    return page(counted(len(ids), "token"), EXPLANATION, [tokens_shown, *ladders])
