"""The second page of the textbook: what a real tokenizer does before it merges.

It cuts out special tokens, which mark such things as the end of a document, and splits the rest
into words. That split is called pre-tokenization. No merge crosses a cut, so `dog.` and `dog!`
share the token for `dog`, and no token holds the end of one document and the start of the next.

>>> special_tokens = ["<|end|>"]
>>> split("It's low.<|end|>", GPT2, special_tokens)
['It', "'s", ' low', '.', '<|end|>']
>>> merges = train("low.<|end|>low!", 5, GPT2, special_tokens)
>>> encode("low<|end|>", merges, GPT2, special_tokens)
[257, 258]
>>> decode([257, 258], merges, special_tokens)
'low<|end|>'
"""

import regex

from bpe import textbook
from bpe.textbook import Merges

# The alternatives are tried in order. \p{L} is a letter, and \p{N} a digit, of any script.
GPT2 = (
    r"'s|'t|'re|'ve|'m|'ll|'d"  # an English ending
    r"| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+"  # letters, digits or marks, with the space before them
    r"|\s+(?!\S)|\s+"  # whitespace, which leaves its last space to the next word
)


def train(text: str, max_merges: int, pattern: str, special_tokens: list[str]) -> Merges:
    """Learn merges from the words alone. A special token is never counted."""
    words = split(text, pattern, special_tokens)
    return textbook.train([word for word in words if word not in special_tokens], max_merges)


def encode(text: str, merges: Merges, pattern: str, special_tokens: list[str]) -> list[int]:
    """Encode each word by itself. The special tokens take the ids after the merges."""
    tokens = []
    for word in split(text, pattern, special_tokens):
        if word in special_tokens:
            tokens.append(256 + len(merges) + special_tokens.index(word))
        else:
            tokens += textbook.encode(word, merges)
    return tokens


def decode(tokens: list[int], merges: Merges, special_tokens: list[str]) -> str:
    """Spell out each special token in bytes, and decode as before."""
    spellings = {i: list(name.encode()) for i, name in enumerate(special_tokens, 256 + len(merges))}
    return textbook.decode([t for token in tokens for t in spellings.get(token, [token])], merges)


def split(text: str, pattern: str, special_tokens: list[str]) -> list[str]:
    """Return the words and the special tokens of a text, in order."""
    # Escaped, since | would mean "or". The longest is first, since one may begin with another.
    choices = "|".join(map(regex.escape, sorted(special_tokens, key=len, reverse=True)))
    parts = regex.split(f"({choices})", text) if choices else [text]  # the brackets keep the match
    words: list[str] = []
    for part in parts:
        words += [part] if part in special_tokens else regex.findall(pattern, part)
    return words
