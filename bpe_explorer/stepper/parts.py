"""Names for parts of characters where a token stands alone, as in a bar or a sentence.

In a text, the bytes E0 A4 are drawn as the first two of the character that they begin. Alone, they
are named after the first such character in the corpus, so that the notation is the same.
"""

from bpe_explorer.recording.run import AnyRun
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.cards import Line, Part
from bpe_explorer.tokens.sheet import cuts_in, is_whole_characters


def with_parts(run: AnyRun, line: Line) -> Line:
    """Return the line with a `Part` for each token that holds a part of a character."""
    named = list(line)
    for at, token in enumerate(line):
        if not isinstance(token, int) or isinstance(named[at], Part):
            continue
        # The halves of a pair are named after one place, where they stand side by side.
        following = line[at + 2] if line[at + 1 : at + 2] == [" + "] else None
        tokens = [token, following] if isinstance(following, int) else [token]
        named[at : at + 2 * len(tokens) : 2] = _in_place(run, tokens)
    return named


def _in_place(run: AnyRun, tokens: list[int]) -> Line:
    spelled = list(map(run.notation.text_bytes, tokens))
    if all(map(is_whole_characters, spelled)):
        return list(tokens)
    cuts = cuts_in(_distinct_words(run), spelled)
    return [Part(token, (cuts.get(at), cuts.get(at + 1))) for at, token in enumerate(tokens)]


@remember
def _distinct_words(run: AnyRun) -> bytes:
    symbols = run.history.symbols.tolist()
    spellings = {each: run.notation.text_bytes(each) for each in set(symbols) if each >= 0}
    return b"".join([spellings.get(each, b" ") for each in symbols])
