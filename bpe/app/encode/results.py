"""Encodings and their pictures, shared between reruns and visitors. None holds a tokenizer."""

from dataclasses import replace

from bpe.app.encode import aligned, playground
from bpe.app.encode.encoding import Encoding, encode
from bpe.app.encode.one_word import one_word
from bpe.app.encode.stage_list import stage_list
from bpe.app.picker.chosen import Chosen
from bpe.app.server.cache import digest, remember
from bpe.app.server.turns import big_jobs_alone
from bpe.app.stepper.recording import record_encoding
from bpe.app.stepper.run import AnyRun

page_of_tokens = remember(playground.tokens)
word_figures = remember(one_word)
stage_figures = remember(stage_list)


@remember
def encoded(chosen: Chosen, text: str, special_tokens: bool) -> Encoding:
    key = f"{chosen.key} {digest(text)} {special_tokens}"
    with big_jobs_alone(len(text.encode())):
        return encode(chosen.tokenizer, text, special_tokens, key)


@remember
def side(chosen: Chosen, label: str, encoding: Encoding, characters: range) -> aligned.Side:
    return aligned.side(label, chosen.colour, encoding, chosen.lexicon, characters)


def run_of(chosen: Chosen, encoding: Encoding) -> AnyRun:
    tokenizer, lexicon = chosen.load()
    return replace(_bare_run(chosen, encoding), tokenizer=tokenizer, lexicon=lexicon)


@remember
def _bare_run(chosen: Chosen, encoding: Encoding) -> AnyRun:
    """Without its tokenizer, which would outlive the shelf and count anew for each edit."""
    text, special_tokens = encoding.text, encoding.special_tokens
    with big_jobs_alone(len(text.encode())):
        run = record_encoding(text, *chosen.load(), encoding.key, special_tokens=special_tokens)
    return replace(run, tokenizer=None, lexicon=None)  # type: ignore[arg-type]
