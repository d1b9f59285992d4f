"""What an extension gained, in words that Compare and Languages share."""

from bpe.settings import Settings
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import SUPERBPE
from bpe_explorer.corpus.training import train_shared
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.published import open_by_name
from bpe_explorer.tokens.wording import counted


def before_extension(start: str, corpus: Corpus, settings: Settings) -> Handle:
    """Return the tokenizer that training on a corpus went on from."""
    if start == SUPERBPE:
        return Handle.from_run(train_shared(corpus, settings))
    return open_by_name(start)


def gain_verdict(
    before: Handle, after: Handle, text: Corpus, english: Corpus, d_model: int
) -> tuple[str, str]:
    """Say what the new tokens save on a text that was not trained on, and what they cost."""
    old, new = before.measure(text), after.measure(text)
    if not (added := new.vocab_size - old.vocab_size):
        return f"{before.label} learned no new token. It needs a longer corpus, with repeats.", ""
    was, now = before.measure(english).tokens, after.measure(english).tokens
    claim = f"With {counted(added, 'new token')}, {text.name} {_change(old.tokens, new.tokens)}."
    cost = (
        f"That adds {added * d_model:,} parameters to a language model that has "
        f"{d_model:,} for each token."
    )
    return (
        claim,
        cost if text.key == english.key else f"{cost} An English passage {_change(was, now)}.",
    )


def _change(before: int, after: int) -> str:
    if after == before:
        return f"stays at {counted(before, 'token')}"
    moves, amount = ("falls", "fewer") if after < before else ("rises", "more")
    return (
        f"{moves} from {before:,} tokens to {after:,} ({abs(before - after) / before:.1%} {amount})"
    )


def gain_caveats(start: str, before: Handle) -> str:
    untrained = "A language model has to be trained further before it understands the new tokens."
    if start == SUPERBPE:
        return f"{untrained} SuperBPE has no pattern to limit its merges, so they cross spaces."
    return (
        f"{untrained} {before.label}'s own pattern still cuts the text into words first, "
        "and no new merge crosses those cuts."
    )
