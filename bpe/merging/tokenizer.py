"""A BPE tokenizer of ours: base symbols and an ordered list of merges. All else follows."""

from collections.abc import Iterable
from typing import Self

from bpe.errors import check_number
from bpe.merging.model import TrainedBPE
from bpe.model import Merge
from bpe.settings import Settings
from bpe.text.alphabet import Alphabet
from bpe.trained_tokenizer import TrainedTokenizer


class BPETokenizer(TrainedTokenizer):
    """A `TrainedBPE` with its settings. The special tokens' ids follow the merges'."""

    model: TrainedBPE

    def __init__(self, settings: Settings, alphabet: Alphabet, merges: Iterable[Merge]) -> None:
        self.alphabet = alphabet
        super().__init__(TrainedBPE(alphabet, merges, settings.end_of_word), settings)

    def __repr__(self) -> str:
        return f"<BPE tokenizer: {len(self.alphabet)} base symbols, {len(self.merges)} merges>"

    def first(self, merges: int) -> Self:
        """Return this tokenizer as it was after so many merges."""
        check_number("The number of merges", merges)
        if merges >= len(self.merges):
            return self
        return type(self)(self.settings, self.alphabet, self.merges[:merges])
