"""The stages in order, each with what it changed."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from bpe.notation import Notation, look
from bpe.tokenizer import Tokenizer
from bpe_explorer.encode.decoding import Copyable
from bpe_explorer.encode.encoding import Encoding
from bpe_explorer.picker.handle import Handle
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.cards import Line, cards_of
from bpe_explorer.tokens.figures import Figure, Strip, explained
from bpe_explorer.tokens.layout import lay_out
from bpe_explorer.tokens.wording import counted, times

SHOWN_WORDS = 40
SHOWN_TOKENS = 150
SHOWN_CHARACTERS = 160
LEAD_IN = 20  # characters before the first that changed


@remember
def stage_list(chosen: Handle, encoding: Encoding) -> list[Figure]:
    tokenizer, notation = chosen.tokenizer, chosen.notation
    stages = {
        "Special tokens": _special_tokens,
        "Normalization": _normalizing,
        "Pre-tokenization": _splitting,
        f"Subwords, by {tokenizer.model.algorithm}": _model,
        "Ids": _ids,
    }
    figures = [describe(encoding, tokenizer, notation) for describe in stages.values()]
    for number, (title, figure) in enumerate(zip(stages, figures, strict=True), start=1):
        figure.title = f"{number}. {title}"
    return figures


def typed_specials(text: str, tokenizer: Tokenizer) -> list[int]:
    return [
        token for token in sorted(tokenizer.special_ids) if tokenizer.added_tokens[token] in text
    ]


def template_sides(tokenizer: Tokenizer) -> list[tuple[str, Sequence[int]]]:
    """Return the ids that a language model gets around a text, each with its side."""
    sides = zip(("before", "after"), tokenizer.template, strict=True)
    return [(side, ids) for side, ids in sides if ids]


def _special_tokens(encoding: Encoding, tokenizer: Tokenizer, notation: Notation) -> Figure:
    found = Counter(word for word in encoding.words if isinstance(word, int))
    lines: list[Line] = [
        [token, f" is cut out {times(count)}, as id {token}."]
        for token, count in found.most_common(10)
    ]
    if len(found) > len(lines):
        lines.append([f"So are {len(found) - len(lines):,} others."])
    if not encoding.special_tokens and (typed := typed_specials(encoding.text, tokenizer)):
        lines.append([typed[0], " is read as plain text, until you turn on the switch above."])
        if typed[0] in encoding.ids and typed[0] != tokenizer.unknown_id:
            lines.append(["It is also an ordinary token of this vocabulary, so it stays whole."])
    summary = "" if lines else "This tokenizer has none."
    if not lines and tokenizer.special_ids:
        summary = f"This text holds none. The tokenizer has {len(tokenizer.special_ids):,}."
        lines = [["Try typing ", max(tokenizer.special_ids), "."]]
    return explained(lines, notation, summary=summary)


def _normalizing(encoding: Encoding, _: Tokenizer, notation: Notation) -> Figure:
    if not encoding.normalized:
        return explained([], notation, summary="It changes nothing in this text.")
    before, after = change = encoding.normalized[0]
    unchanged = sum(takewhile(bool, map(eq, before, after)))
    start = max(0, unchanged - LEAD_IN) if len(before) > SHOWN_CHARACTERS else 0
    lines: list[Line] = [
        [label, look(text[start : start + SHOWN_CHARACTERS].encode(), longest=None)]
        for label, text in (("from ", before), ("to ", after))
    ]
    is_all = len(encoding.normalized) == 1 and max(map(len, change)) <= SHOWN_CHARACTERS
    note = "" if is_all else "The first change is shown."
    return explained(lines, notation, summary="It rewrites the text.", note=note)


def _splitting(encoding: Encoding, tokenizer: Tokenizer, notation: Notation) -> Figure:
    words = [word for word in encoding.words if isinstance(word, str)]
    line: Line = []
    for word in words[:SHOWN_WORDS]:
        line += look(tokenizer.word_bytes(word)), " "
    notes = [f"The first {SHOWN_WORDS} are shown."] * (len(words) > SHOWN_WORDS)
    if tokenizer.pattern:
        notes.append(f"The words are the matches of {tokenizer.pattern}")
    elif tokenizer.is_byte_level:
        notes.append("This tokenizer's file writes each byte as a letter, so ␣the is Ġthe there.")
    elif any("▁" in word for word in words[:SHOWN_WORDS]):
        notes.append("It writes ▁ for a space.")
    summary = f"It finds {counted(len(words), 'word')}. No token crosses the end of a word."
    return explained([line], notation, summary=summary, note=" ".join(notes))


def _model(encoding: Encoding, tokenizer: Tokenizer, notation: Notation) -> Figure:
    sizes = Counter(min(2, len(encoding.tokens_of(word))) for word in range(len(encoding.words)))
    summary = (
        f"It makes {counted(len(encoding.ids), 'token')}. It cuts up {counted(sizes[2], 'word')}"
    )
    summary += f", and drops {sizes[0]:,} because it has no symbols for them." if sizes[0] else "."
    shown = range(min(encoding.firsts[min(SHOWN_WORDS, len(encoding.words))], SHOWN_TOKENS))
    layout = lay_out(encoding.by_word(shown), notation, word_a_line=True)
    note = f"The first {len(shown):,} are shown." if len(shown) < len(encoding.ids) else ""
    cards = cards_of(notation, set(layout.symbols))
    return Strip(layout, cards, show="text", by_word=True, summary=summary, note=note)


def _ids(encoding: Encoding, tokenizer: Tokenizer, _: Notation) -> Figure:
    shown, total = encoding.ids[:SHOWN_TOKENS].tolist(), len(encoding.ids)
    notes = [f"The first {len(shown)} are shown, and all are copied."] if len(shown) < total else []
    if sides := [f"{list(ids)} {side}" for side, ids in template_sides(tokenizer)]:
        notes.append(f"The language model also gets {' and '.join(sides)} them.")
    return Copyable(
        [(str(shown), "")], str(encoding.ids.tolist()), "Copy ids", note=" ".join(notes)
    )
