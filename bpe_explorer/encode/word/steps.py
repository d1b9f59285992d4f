"""The chosen word: how the model cuts it, and why each of its boundaries is there."""

from bpe.merging.encoder import BPE
from bpe.model import Model
from bpe.notation import Notation
from bpe.unigram.model import Unigram
from bpe.wordpiece.model import WordPiece
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.encode.grids import Cell, Ladder, Row, ladder
from bpe_explorer.encode.word.boundaries import boundaries
from bpe_explorer.encode.word.by_length import match_ladder
from bpe_explorer.encode.word.by_probability import lattice_ladder
from bpe_explorer.encode.word.by_rank import merge_ladder
from bpe_explorer.encode.word.focus import Focus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.tokens.figures import Figure


def one_word(chosen: Handle, encoding: Encoding, focus: Focus) -> list[Figure]:
    tokenizer, notation = chosen.tokenizer, chosen.notation
    steps = word_steps(tokenizer.model, focus, notation, " Choose another token for the rest.")
    return [steps, boundaries(encoding, focus, notation, (chosen.whole or chosen).tokenizer)]


def word_steps(model: Model, focus: Focus, notation: Notation, way_to_the_rest: str = "") -> Ladder:
    steps = _steps(model, focus, notation)
    steps.title = "Added token" if isinstance(focus.word, int) else model.algorithm
    if focus.tokens != focus.whole:
        part = f"{len(focus.tokens):,} of this word's {len(focus.whole):,} tokens"
        steps.note = f"Shown: {part}.{way_to_the_rest} {steps.note}"
    return steps


def _steps(model: Model, focus: Focus, notation: Notation) -> Ladder:
    word = focus.word
    if isinstance(word, int):
        row = Row("token", [Cell(0, 1, [word], mark="new", under=str(word))])
        summary = "It is found in the text as it stands, and the model never sees it."
        return ladder([row], notation, steps=False, summary=summary)
    if isinstance(model, WordPiece):
        return match_ladder(model, word, focus, notation)
    if isinstance(model, Unigram):
        return lattice_ladder(model, word, focus, notation)
    assert isinstance(model, BPE)
    return merge_ladder(model, word, focus, notation)
