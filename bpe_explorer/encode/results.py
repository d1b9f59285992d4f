"""Encodings and their pictures, shared between reruns and visitors. None holds a tokenizer."""

from dataclasses import replace

from bpe_explorer.encode import aligned, playground
from bpe_explorer.encode.encoding import Encoding, encode
from bpe_explorer.encode.stage_list import stage_list
from bpe_explorer.encode.word.steps import one_word
from bpe_explorer.picker.handle import Handle
from bpe_explorer.recording.merging import record_encoding
from bpe_explorer.recording.run import AnyRun
from bpe_explorer.server.cache import digest, remember
from bpe_explorer.server.scheduling import turn_for

page_of_tokens = remember(playground.tokens)
word_figures = remember(one_word)
stage_figures = remember(stage_list)


@remember
def encoded(chosen: Handle, text: str, special_tokens: bool) -> Encoding:
    key = f"{chosen.key} {digest(text)} {special_tokens}"
    with turn_for(len(text)):
        return encode(chosen.tokenizer, text, special_tokens, key)


@remember
def side(chosen: Handle, label: str, encoding: Encoding, characters: range) -> aligned.Side:
    return aligned.side(label, chosen.colour, encoding, chosen.notation, characters)


@remember
def run_of(chosen: Handle, encoding: Encoding) -> AnyRun:
    text, special_tokens = encoding.text, encoding.special_tokens
    with turn_for(len(text)):
        run = record_encoding(
            text, chosen.tokenizer, chosen.notation, encoding.key, special_tokens=special_tokens
        )
    return replace(run, load=lambda: chosen.notation)  # or each edit would weigh a whole tokenizer
