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
from bpe_explorer.tokens.figures import Figure


def one_word(chosen: Handle, encoding: Encoding, focus: Focus) -> list[Figure]:
    tokenizer, notation = chosen.tokenizer, chosen.notation
    steps, reason = _explain(tokenizer, (chosen.whole or chosen).tokenizer, focus, notation)
    return [
        _titled(steps, tokenizer, focus, " Choose another token for the rest."),
        boundaries(encoding, focus, tokenizer, notation, reason),
    ]


def word_steps(tokenizer: Tokenizer, focus: Focus, notation: Notation) -> Ladder:
    return _titled(_explain(tokenizer, tokenizer, focus, notation)[0], tokenizer, focus)


def _titled(steps: Ladder, tokenizer: Tokenizer, focus: Focus, way_to_the_rest: str = "") -> Ladder:
    steps.title = "Added token" if isinstance(focus.word, int) else tokenizer.model.algorithm
    if focus.tokens != focus.whole:
        part = f"{len(focus.tokens):,} of this word's {len(focus.whole):,} tokens"
        steps.note = f"Shown: {part}.{way_to_the_rest} {steps.note}"
    return steps


def _explain(
    tokenizer: Tokenizer, whole: Tokenizer, focus: Focus, notation: Notation
) -> tuple[Ladder, Reason]:
    """Return the picture for this kind of model, and its reason for a cut inside the word."""
    model, word, by_merges = tokenizer.model, focus.word, partial(merge_reason, whole.model)
    if isinstance(word, int):
        row = Rung("token", [Cell(0, 1, [word], mark="new", under=str(word))])
        summary = "It is found in the text as it stands, and the model never sees it."
        return ladder([row], notation, steps=False, summary=summary), by_merges
    if isinstance(model, WordPiece):
        return match_ladder(model, word, focus, notation), match_reason
    if isinstance(model, Unigram):
        return lattice_ladder(model, word, focus, notation), path_reasons(model, word, focus)
    return merge_ladder(tokenizer.bpe, word, focus, notation), by_merges
