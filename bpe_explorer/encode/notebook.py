"""What `tok.show(text)` gives. Nothing here imports Streamlit."""

from html import escape
from itertools import islice

from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe_explorer.encode.encoding import encode
from bpe_explorer.encode.grids import EXPLANATION
from bpe_explorer.encode.word.focus import focus_on
from bpe_explorer.encode.word.steps import word_steps
from bpe_explorer.recording.merging import record_encoding
from bpe_explorer.stepper.offline import offline_copy, page
from bpe_explorer.tokens.figures import strip
from bpe_explorer.tokens.wording import counted

SHOWN_TOKENS = 2000
STEPPED_WORDS = 12


def notebook_html(tokenizer: Tokenizer, text: str) -> str:
    """Draw the steps in a frame, where they meet neither the notebook's styles nor its keys."""
    notation = Notation(tokenizer)
    if tokenizer.model.applies_merges:
        document = offline_copy(record_encoding(text, tokenizer, notation), 0)
    else:
        document = _word_by_word(text, tokenizer, notation)
    return (
        f'<iframe title="Tokens, step by step" srcdoc="{escape(document)}" allow="fullscreen" '
        'style="width: 100%; height: 560px; border: 0"></iframe>'
    )


def _word_by_word(text: str, tokenizer: Tokenizer, notation: Notation) -> str:
    """Draw a stepper for each word, as WordPiece and Unigram take words one by one."""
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
        word_steps(tokenizer, focus_on(encoding, notation, token), notation)
        for token in islice(firsts.values(), STEPPED_WORDS)
    ]
    tokens_shown = strip(ids[:SHOWN_TOKENS], notation, note=note.strip())
    return page(counted(len(ids), "token"), EXPLANATION, [tokens_shown, *ladders])
