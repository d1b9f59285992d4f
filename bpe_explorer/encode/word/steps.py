"""The chosen word: how the model cuts it, and why each of its boundaries is there."""

from functools import partial

from bpe.notation import Notation
from bpe.tokenizer import Tokenizer
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import WordPiece
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.grids import Cell, Ladder, Rung, ladder
from bpe_explorer.encode.word.boundaries import Reason, boundaries
from bpe_explorer.encode.word.by_length import match_ladder, match_reason
from bpe_explorer.encode.word.by_probability import lattice_ladder, path_reasons
from bpe_explorer.encode.word.by_rank import merge_ladder, merge_reason
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.figures import Figure


@remember
def one_word(chosen: Handle, encoding: Encoding, focus: Focus) -> list[Figure]:
    tokenizer, notation = chosen.tokenizer, chosen.notation
    steps = word_steps(tokenizer, focus, notation, " Choose another token for the rest.")
    reason: Reason = partial(merge_reason, (chosen.whole or chosen).tokenizer.model)
    if isinstance(tokenizer.model, WordPiece):
        reason = match_reason
    elif isinstance(tokenizer.model, Unigram) and isinstance(focus.word, str):
        reason = path_reasons(tokenizer.model, focus.word, focus)
    return [steps, boundaries(encoding, focus, tokenizer, notation, reason)]


def word_steps(tokenizer: Tokenizer, focus: Focus, notation: Notation, advice: str = "") -> Ladder:
    """Draw the picture for this kind of model. `advice` says how to see the rest of a long word."""
    model, word = tokenizer.model, focus.word
    if isinstance(word, int):
        row = Rung("token", [Cell(0, 1, [word], mark="new", under=str(word))])
        summary = "The tokenizer finds it in the text as it stands, and never cuts it up."
        steps = ladder([row], notation, steps=False, summary=summary)
    elif isinstance(model, WordPiece):
        steps = match_ladder(model, word, focus, notation)
    elif isinstance(model, Unigram):
        steps = lattice_ladder(model, word, focus, notation)
    else:
        steps = merge_ladder(tokenizer.bpe, word, focus, notation)
    steps.title = "Added token" if isinstance(word, int) else model.algorithm
    if focus.tokens != focus.whole:
        part = f"{len(focus.tokens):,} of this word's {len(focus.whole):,} tokens"
        steps.note = f"This shows {part}.{advice} {steps.note}"
    return steps
