"""What an extension gained, in words that Compare and Languages share."""

from bpe.comparison import Measurement
from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import SUPERBPE
from bpe_explorer.corpus.training import train
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.published import open_by_name
from bpe_explorer.tokens.wording import counted

UNTRAINED = "A language model has to be trained further before it understands the new tokens."


def before_extension(start: str, corpus: Corpus, settings: Settings) -> Handle:
    """Return the tokenizer that training on a corpus went on from."""
    if start == SUPERBPE:
        return Handle.from_run(train(corpus, settings))
    return open_by_name(start)


def gain_verdict(
    before: Handle, after: Handle, text: Corpus, english: Corpus, d_model: int
) -> tuple[str, str]:
    """Say what the new tokens save on a text that was not trained on, and what they cost."""
    old, new = before.measure(text), after.measure(text)
    claim = gain_claim(old, new, text.name)
    if not (added := new.vocab_size - old.vocab_size):
        return claim, ""
    was, now = before.measure(english).tokens, after.measure(english).tokens
    cost = (
        f"That adds {added * d_model:,} parameters to a language model that has "
        f"{d_model:,} for each token."
    )
    in_english = "" if text.key == english.key else f" An English passage {_change(was, now)}."
    return claim, cost + in_english


def gain_claim(old: Measurement, new: Measurement, text_name: str) -> str:
    if new.vocab_size == old.vocab_size:
        return f"{old.tokenizer} learned no new token. It needs a longer corpus, with repeats."
    added = counted(new.vocab_size - old.vocab_size, "new token")
    return f"With {added} for {old.tokenizer}, {text_name} {_change(old.tokens, new.tokens)}."


def _change(before: int, after: int) -> str:
    if after == before:
        return f"stays at {counted(before, 'token')}"
    moves, amount = ("falls", "fewer") if after < before else ("rises", "more")
    return (
        f"{moves} from {before:,} tokens to {after:,} ({abs(before - after) / before:.1%} {amount})"
    )


def gain_caveats(start: str, before: Handle) -> str:
    if start == SUPERBPE:
        return (
            f"{UNTRAINED} This is a simplified SuperBPE, whose merges may cross any space. The "
            "published method still splits off digits and runs of punctuation, and stops at four "
            "words."
        )
    return (
        f"{UNTRAINED} {before.label}'s own pattern still cuts the text into words first, "
        "and no new merge crosses those cuts."
    )
