"""The chosen word: how the model cuts it, and why each of its boundaries is there."""

from bpe.app.encode.boundaries import boundaries
from bpe.app.encode.by_length import match_ladder
from bpe.app.encode.by_probability import lattice_ladder
from bpe.app.encode.by_rank import merge_ladder
from bpe.app.encode.encoding import Encoding
from bpe.app.encode.focus import Focus
from bpe.app.encode.grids import Cell, Ladder, Row, ladder
from bpe.app.picker.chosen import Chosen
from bpe.app.stepper.figures import Figure
from bpe.app.stepper.notation import Lexicon
from bpe.encoder import BPE
from bpe.model import Model
from bpe.unigram import Unigram
from bpe.wordpiece import WordPiece


def one_word(chosen: Chosen, encoding: Encoding, focus: Focus) -> list[Figure]:
    tokenizer, lexicon = chosen.load()
    steps = word_steps(tokenizer.model, focus, lexicon, " Choose another token for the rest.")
    return [steps, boundaries(encoding, focus, lexicon, (chosen.whole or chosen).tokenizer)]


def word_steps(model: Model, focus: Focus, lexicon: Lexicon, way_to_the_rest: str = "") -> Ladder:
    steps = _steps(model, focus, lexicon)
    steps.title = "Added token" if isinstance(focus.word, int) else type(model).__name__
    if focus.tokens != focus.whole:
        part = f"{len(focus.tokens):,} of this word's {len(focus.whole):,} tokens"
        steps.note = f"Shown: {part}.{way_to_the_rest} {steps.note}"
    return steps


def _steps(model: Model, focus: Focus, lexicon: Lexicon) -> Ladder:
    word = focus.word
    if isinstance(word, int):
        row = Row("token", [Cell(0, 1, [word], mark="new", under=str(word))])
        summary = "It is found in the text as it stands, and the model never sees it."
        return ladder([row], lexicon, steps=False, summary=summary)
    if isinstance(model, WordPiece):
        return match_ladder(model, word, focus, lexicon)
    if isinstance(model, Unigram):
        return lattice_ladder(model, word, focus, lexicon)
    assert isinstance(model, BPE)
    return merge_ladder(model, word, focus, lexicon)
