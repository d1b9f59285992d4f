"""Markers such as <|im_start|>, which a chat model gets as one token each."""

from collections import Counter

import regex

from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.loss import in_a_list
from bpe_explorer.server.cache import remember
from bpe_explorer.server.limits import TRIAL_TEXT_BYTES
from bpe_explorer.tokens.wording import counted

# Those of ChatML, Llama 3 and DeepSeek, of Gemma, and of Mistral.
CHAT_MARKER = r"<[|｜][\w▁]{1,40}[|｜]>|<(?:start|end)_of_turn>|\[/?INST\]"
MOST_COUNTED = 200  # markers, since the text between each two is encoded on its own


def marker_note(handles: list[Handle], text: str, special_tokens: bool = False) -> str:
    """Say which tokenizers read a text's chat markers or special tokens as plain text, if any."""
    spelled = {
        each.label: found for each in handles if (found := _spelled(each, text, special_tokens))
    }
    if not spelled:
        return ""
    marker = next(iter(spelled.values()))[0]
    note = (
        f"{in_a_list(spelled)} {'read' if len(spelled) > 1 else 'reads'} markers such as {marker} "
        "as plain text here."
    )
    counts = [f"{label} would need {fewer}" for label, (_, fewer) in spelled.items() if fewer]
    return f"{note} If each marker were one token, {in_a_list(counts)}." if counts else note


@remember
def _spelled(handle: Handle, text: str, special_tokens: bool) -> tuple[str, str] | None:
    """Return the first marker that is cut into pieces, and the tokens needed were none cut."""
    if handle.notation.tokenizer.unit != "subword":
        return None
    tokenizer = handle.tokenizer

    def tokens(piece: str) -> int:
        return len(tokenizer.encode(piece, special_tokens))

    own = sorted((tokenizer.added_tokens[each] for each in tokenizer.special_ids), key=len)
    present = [regex.escape(name) for name in reversed(own) if name and name in text]
    parts = regex.split(f"({'|'.join([*present, CHAT_MARKER])})", text)
    between, markers = Counter(parts[::2]), parts[1::2]
    first = next((marker for marker in dict.fromkeys(markers) if tokens(marker) > 1), None)
    if first is None:
        return None
    if len(markers) > MOST_COUNTED or len(text) > TRIAL_TEXT_BYTES:
        return first, ""
    fewer = len(markers) + sum(tokens(part) * count for part, count in between.items())
    return first, f"{counted(fewer, 'token')} instead of {tokens(text):,}"
