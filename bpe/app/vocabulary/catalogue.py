"""What kinds of tokens a vocabulary has, and finding some of them."""

import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bpe.app.picker.chosen import merges_of
from bpe.app.stepper.notation import SIGNS, Lexicon
from bpe.formats.byte_level import spelling_of
from bpe.formats.published import PublishedTokenizer
from bpe.subword import SubwordTokenizer
from bpe.unigram import Unigram

SPACE = "▁".encode()  # as SentencePiece writes it
_PLACEHOLDER = re.compile(rb"\[unused\d+\]")
_FALLBACK = re.compile(rb"<0x[0-9A-F]{2}>")


class Catalogue(NamedTuple):
    learned: "array[int]"  # in the order of their merges, or else of their probabilities or ids
    base: "array[int]"
    reserved: "array[int]"  # special, added and unknown tokens, and placeholders
    lengths: "array[int]"  # by id, in bytes of text

    @property
    def in_order(self) -> "array[int]":
        """Learned tokens come first: a list that opens on 32 control bytes teaches nothing."""
        return self.learned + self.reserved + self.base


def spellings(tokenizer: SubwordTokenizer) -> list[bytes]:
    spelled = list(tokenizer.model.vocabulary)
    spelled += [b""] * (tokenizer.vocab_size - len(spelled))
    for token, text in tokenizer.added_tokens.items():
        spelled[token] = text.encode()
    return spelled


def catalogue(tokenizer: SubwordTokenizer, lexicon: Lexicon) -> Catalogue:
    model, spelled = tokenizer.model, spellings(tokenizer)
    if lexicon.marker or lexicon.prefix:
        texts = [each and lexicon.text_bytes(token) for token, each in enumerate(spelled)]
    elif isinstance(tokenizer, PublishedTokenizer) and not tokenizer.is_byte_level:
        texts = [
            b"?" if _FALLBACK.fullmatch(each) else each.replace(SPACE, b" ") for each in spelled
        ]
    else:
        texts = spelled
    reserved = {token for token, each in enumerate(spelled) if _PLACEHOLDER.fullmatch(each)}
    reserved.update(tokenizer.added_tokens)
    if model.unknown_id is not None and model.unknown_id >= 0:
        reserved.add(model.unknown_id)
    others = [token for token, each in enumerate(spelled) if each and token not in reserved]
    made = dict.fromkeys(merge.id for merge in merges_of(tokenizer) if merge.id not in reserved)
    longer = (token for token in others if token not in made and _is_longer(texts[token]))
    learned = [*made, *longer]
    if isinstance(model, Unigram):
        learned.sort(key=lambda token: -model.log_probs[token])
    base = sorted(set(others).difference(learned))
    lists = (learned, base, sorted(reserved), map(len, texts))
    return Catalogue(*(array("i", each) for each in lists))


def _is_longer(text: bytes) -> bool:
    """Than one character, or than one byte of one."""
    return len(text) > 4 or len(text.decode(errors="surrogateescape")) > 1


def search(tokenizer: SubwordTokenizer, tokens: Sequence[int], query: str) -> list[int]:
    """Those that hold `query`, or whose id or bytes it is. Exact matches come first."""
    text = query.translate({ord(sign): character for character, sign in SIGNS.items()})
    needles = {text.encode(), text.encode().replace(b" ", SPACE)}
    if isinstance(tokenizer, PublishedTokenizer) and re.search("[ĠĊ]", query):
        needles.add(spelling_of(query, tokenizer.is_byte_level))
    exact = {before + needle for needle in needles for before in (b"", b" ", SPACE, b"##")}
    with suppress(ValueError):
        exact.add(bytes.fromhex(query) or query.encode())
    number = int(query) if re.fullmatch(r"\s*[0-9]{1,9}\s*", query) else None
    folded = (re.escape(needle.decode(errors="surrogateescape")) for needle in needles)
    holds, spelled = re.compile("|".join(folded), re.IGNORECASE).search, spellings(tokenizer)
    found = [
        token
        for token in tokens
        if token == number
        or spelled[token] in exact
        or holds(spelled[token].decode(errors="surrogateescape"))
    ]
    return sorted(
        found,
        key=lambda token: (
            token != number,
            spelled[token] not in needles,
            spelled[token] not in exact,
        ),
    )
