"""Cut out special tokens, normalize, and split into words. No token ever crosses a split."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral

import regex

from bpe.distinct_words import concatenate
from bpe.errors import InputError
from bpe.settings import Settings, Split
from bpe.text.own_pattern import split_by
from bpe.text.reading import utf8

Texts = str | Iterable[str] | Mapping[str, int]  # a text, documents, or words with their counts


def _patterns(letter: str, digit: str, upper: str, lower: str, mark: str) -> dict[Split, str]:
    """Build each split's regular expression from the classes of characters that it needs."""
    a_letter, a_digit = (
        each if each.startswith(r"\p") else f"[{each}]" for each in (letter, digit)
    )
    other = rf"[^\s{letter}{digit}]"
    lead = rf"[^\r\n{letter}{digit}]?"
    contraction = "'s|'t|'re|'ve|'m|'ll|'d"
    ending = f"(?i:{contraction})"
    # Not possessive: Hugging Face reads `{1,3}+` differently, and exports would be wrong.
    number = a_digit + "{1,3}"
    spaces = r"\s+(?!\S)|\s+"  # a run of whitespace leaves its last space to the word that follows
    line_ends = r"\s*[\r\n]+"
    return {
        "space": rf" ?\S+|{spaces}",
        "words": r"\S+",
        "gpt2": rf"{contraction}| ?{a_letter}+| ?{a_digit}+| ?{other}+|{spaces}",
        "gpt4": rf"{ending}|{lead}{a_letter}+|{number}| ?{other}+[\r\n]*|{line_ends}|{spaces}",
        "gpt4o": (
            rf"{lead}[{upper}]*[{lower}]+{ending}?|{lead}[{upper}]+[{lower}]*{ending}?"
            rf"|{number}| ?{other}+[\r\n/]*|{line_ends}|{spaces}"
        ),
        "bert": rf"[^\s{mark}]+|[{mark}]",
        "none": r"[\s\S]+",
    }


_ASCII_MARKS = r"!-/:-@\[-`{-~"  # BERT takes all of these for punctuation, even $ and +
_CASELESS = r"\p{Lm}\p{Lo}\p{M}"
PATTERNS = _patterns(
    r"\p{L}", r"\p{N}", r"\p{Lu}\p{Lt}" + _CASELESS, r"\p{Ll}" + _CASELESS, r"\p{P}" + _ASCII_MARKS
)
# tiktoken's GPT-4 pattern keeps the whitespace at the end of a text in one word, as ours does not.
CL100K_PATTERN = (
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
    r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s"
)
# For `re`, which is nearly twice as fast as `regex` but has no Unicode properties.
_UPPER, _LOWER = "A-ZÀ-ÖØ-Þ", "a-zß-öø-ÿ"
_LATIN_PATTERNS = _patterns(_UPPER + _LOWER, "0-9", _UPPER, _LOWER, _ASCII_MARKS)
# Trying the commonest words first finds the same ones, and saves up to a tenth of the time.
_SHORTCUTS = {
    "gpt2": " {letter}+|{letter}+|",
    "gpt4": " {letter}+|{letter}+|",
    "gpt4o": " [a-z]++(?=[ ,.])|",
}

PIECE = 16_000  # characters
# Every split starts a word at such a space and after such a line break, whatever else is around.
_SAFE_CUT = r" (?<=\S )|\n(?<=\S\n)(?=[^\s/])"


def cut_at(special_tokens: Iterable[str], text: str) -> list[str]:
    """Return plain text and special tokens in turn. Where two could match, the longer one does.

    >>> cut_at(["<s>"], "a<s><s>b")
    ['a', '<s>', '', '<s>', 'b']
    """
    utf8(text)  # refuses a lone surrogate while its position is still known
    choices = "|".join(map(re.escape, sorted(special_tokens, key=len, reverse=True)))
    return re.split(f"({choices})", text) if choices else [text]


def normalize(text: str, settings: Settings) -> str:
    if settings.lowercase:
        text = text.lower()
    if settings.strip_punctuation:
        text = regex.sub(r"\p{P}+", "", text)
    return text


def split_plain(text: str, settings: Settings) -> list[str]:
    """Return the words of `text`, in order. A special token is text like any other.

    >>> split_plain("It's  low.", Settings(split="gpt2"))
    ['It', "'s", ' ', ' low', '.']
    """
    return concatenate(split_in_pieces(text, settings))


def split_in_pieces(text: str, settings: Settings) -> Iterator[list[str]]:
    """Yield what `split_plain` returns, a few thousand words at a time.

    The words of 5 MB would take 70 MB at once.
    """
    text = normalize(text, settings)
    pattern, split = settings.pattern, settings.split
    if pattern:  # it gets the whole text, except that tiktoken's differs from ours only at the end
        split = "gpt4" if pattern == CL100K_PATTERN else "none"
    start, safe_cuts = 0, re.compile(_SAFE_CUT)
    while split != "none" and (cut := safe_cuts.search(text, start + PIECE)):
        end = cut.start() if cut[0] == " " else cut.end()
        yield _matches(text[start:end], split)
        start = end
    rest = text[start:]
    yield split_by(pattern, rest, settings.drops_whitespace) if pattern else _matches(rest, split)


def _matches(text: str, split: Split) -> list[str]:
    shortcut = _SHORTCUTS.get(split, "")
    if _splits_as_latin(text, split):
        pattern = shortcut.format(letter=f"[{_UPPER}{_LOWER}]") + _LATIN_PATTERNS[split]
        return re.findall(pattern, text, re.ASCII)
    # Holding the interpreter lock is faster than releasing it around each short match.
    return regex.findall(shortcut.format(letter=r"\p{L}") + PATTERNS[split], text, concurrent=False)


def _splits_as_latin(text: str, split: Split) -> bool:
    """Tell whether the faster pattern, for western Europe's letters, splits a text in the same way.

    Curly quotes and dashes are no letters, digits or spaces, and only BERT asks for more.
    """
    if text.isascii():
        return True
    beyond = text.encode(errors="surrogatepass").translate(None, bytes(range(128)))
    others = beyond.decode(errors="surrogatepass")
    return split != "bert" and not regex.search(rf"[^\p{{P}}\p{{S}}{_UPPER}{_LOWER}]", others)


def words_in_pieces(text: str, settings: Settings) -> Iterator[list[str]]:
    """Yield the words between the special tokens, a few thousand at a time."""
    for plain in cut_at(settings.special_tokens, text)[::2]:
        yield from split_in_pieces(plain, settings)


def count_words(corpus: Texts, settings: Settings) -> Counter[str]:
    """Count how often each word occurs, in order of first appearance."""
    counts: Counter[str] = Counter()
    for document, repeats in documents_of(corpus):
        for words in words_in_pieces(document, settings):
            if repeats == 1:
                counts.update(words)
            else:
                counts.update({word: n * repeats for word, n in Counter(words).items()})
    return counts


def documents_of(corpus: Texts) -> Iterator[tuple[str, int]]:
    """Yield each text of a corpus, with how often it occurs."""
    if hasattr(corpus, "columns"):  # going through a table would give its columns' names
        raise InputError('This is a whole table. Pass its column of text, such as table["text"].')
    is_one = isinstance(corpus, str | bytes) or not isinstance(corpus, Iterable)
    for document in [corpus] if is_one else corpus:
        if not isinstance(document, str):
            raise InputError(
                f"Training takes a string, or several, and not {type(document).__name__}. "
                "For a file, use bpe.read_text(path.read_bytes())."
            )
        repeats = corpus[document] if isinstance(corpus, Mapping) else 1
        if not isinstance(repeats, Integral) or repeats < 0:
            raise InputError(f"The count of {document!r:.40} is not a whole number, 0 or more.")
        if repeats:
            yield document, int(repeats)
