"""Names for parts of characters where a token stands alone, as in a bar or a sentence.

In a text, the bytes E0 A4 are drawn as the first two of the character that they begin. Alone, they
are named after the first such character in the corpus, so that the notation is the same.
"""

from collections.abc import Callable

from bpe.notation import Notation
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.cards import Line, Part
from bpe_explorer.tokens.layout import cuts_in, is_whole_characters

NEIGHBOURING = (" + ", " | ", " ")  # what a line puts between tokens that touch in the text


def with_parts(run: Run, line: Line) -> Line:
    return with_parts_in(lambda: _distinct_words(run), run.notation, line)


def with_parts_in(text: Callable[[], bytes], notation: Notation, line: Line) -> Line:
    """Return the line with a `Part` for each token that holds a part of a character of `text`."""
    named = list(line)
    if notation.text_of(each for each in line if isinstance(each, int)).isascii():
        return named
    for at, token in enumerate(line):
        if not isinstance(token, int) or isinstance(named[at], Part):
            continue
        # A pair's halves, or a word's tokens, are named after one place where they stand together.
        end = at + 1
        while end + 1 < len(line) and line[end] in NEIGHBOURING and isinstance(line[end + 1], int):
            end += 2
        tokens = [each for each in line[at:end] if isinstance(each, int)]
        named[at:end:2] = _in_place(text, notation, tokens)
    return named


def _in_place(text: Callable[[], bytes], notation: Notation, tokens: list[int]) -> Line:
    spelled = list(map(notation.text_bytes, tokens))
    if all(map(is_whole_characters, spelled)):
        return list(tokens)
    cuts = cuts_in(text(), spelled)
    return [Part(token, (cuts.get(at), cuts.get(at + 1))) for at, token in enumerate(tokens)]


@remember
def _distinct_words(run: Run) -> bytes:
    symbols = run.history.symbols.tolist()
    spellings = {each: run.notation.text_bytes(each) for each in set(symbols) if each >= 0}
    return b"".join([spellings.get(each, b" ") for each in symbols])
