"""What kinds of tokens a vocabulary has, and finding some of them."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from bpe.formats.byte_level import spelling_of
from bpe.notation import SIGNS
from bpe.tokenizer import Tokenizer
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.scheduling import progress_bar, turn_for

SPACE = "▁".encode()  # as SentencePiece writes it
_PLACEHOLDER = re.compile(rb"\[unused\d+\]")
_FALLBACK = re.compile(rb"<0x[0-9A-F]{2}>")


class Catalogue(NamedTuple):
    learned: "array[int]"  # an extension's first, then by merge, or else by probability or id
    base: "array[int]"
    reserved: "array[int]"  # special, added and unknown tokens, and placeholders
    lengths: "array[int]"  # by id, in bytes of text
    first_new: int  # where an extension's ids begin. Any other tokenizer has no id from there on.

    @property
    def in_order(self) -> "array[int]":
        """Learned tokens come first: a list that opens on 32 control bytes teaches nothing."""
        return self.learned + self.reserved + self.base


def spellings(tokenizer: Tokenizer) -> list[bytes]:
    spelled = list(tokenizer.model.vocabulary)
    spelled += [b""] * (tokenizer.vocab_size - len(spelled))
    for token, text in tokenizer.added_tokens.items():
        spelled[token] = text.encode()
    return spelled


@remember
def catalogue_of(chosen: Handle) -> Catalogue:
    tokenizer, notation = chosen.tokenizer, chosen.notation
    model, spelled = tokenizer.model, spellings(tokenizer)
    if notation.marker or notation.prefix:
        texts = [each and notation.text_bytes(token) for token, each in enumerate(spelled)]
    elif tokenizer.is_published and not tokenizer.is_byte_level:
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
    new = [merge.id for merge in model.new_merges]
    made = dict.fromkeys(token for token in chain(new, model.made) if token not in reserved)
    longer = (token for token in others if token not in made and _is_longer(texts[token]))
    learned = [*made, *longer]
    if model.log_probs:
        learned.sort(key=lambda token: -model.log_probs[token])
    base = sorted(set(others).difference(learned))
    ids = (array("i", each) for each in (learned, base, sorted(reserved), map(len, texts)))
    return Catalogue._make((*ids, tokenizer.vocab_size - len(new)))


def _is_longer(text: bytes) -> bool:
    """Tell whether a token is longer than one character, or than one byte of one."""
    return len(text) > 4 or len(text.decode(errors="surrogateescape")) > 1


def search(tokenizer: Tokenizer, tokens: Sequence[int], query: str) -> list[int]:
    """Find the tokens that hold `query`, or whose id or bytes it is. Exact matches come first."""
    text = query.translate({ord(sign): character for character, sign in SIGNS.items()})
    needles = {text.encode(), text.encode().replace(b" ", SPACE)}
    # A file writes é as Ã©. One letter alone means itself, unless it is the sign for a space.
    if tokenizer.name_in_file(0) is not None and (len(query) > 1 or query in "ĠĊ"):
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


class Usage(NamedTuple):
    uses: "array[int]"  # by id
    swallowed: frozenset[int]  # they appeared in the corpus, and later merges took every use


@remember
def usage_of(chosen: Handle, corpus: Corpus) -> Usage:
    tokenizer, label = chosen.tokenizer, "Counting uses: word {done} of {total}"
    with turn_for(corpus.size), progress_bar(label, corpus.size) as progress:
        counts = Counter(tokenizer.words(corpus.text, special_tokens=True))
        words = [word for word in counts if isinstance(word, str)]
        uses = Counter({token: count for token, count in counts.items() if isinstance(token, int)})
        for done, (word, ids) in enumerate(zip(words, tokenizer.encode_words(words), strict=True)):
            count = counts[word]
            for token in ids:
                uses[token] += count
            progress(done, len(words))
    appeared = set(uses)
    is_own_bpe = tokenizer.model.applies_merges and not tokenizer.is_published
    for merge in reversed(tokenizer.merges if is_own_bpe else tokenizer.model.new_merges):
        if merge.id in appeared:
            appeared |= {merge.left, merge.right}
    by_id = array("i", (uses.get(token, 0) for token in range(tokenizer.vocab_size)))
    return Usage(by_id, frozenset(appeared - uses.keys()))
