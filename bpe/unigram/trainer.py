"""Learning Unigram (Kudo, 2018): start with far too many tokens, and prune.

Each round
1. estimates the tokens' probabilities by EM: count the tokens over all the cuts of every word, each
   cut weighted by its probability, and take their shares of the total as the new probabilities;
2. cuts each word in its likeliest way. The *loss* is -log of those cuts' probability;
3. asks what each token's removal would add to the loss, and removes those that add least.

Base symbols are never removed, so every word can still be cut.

>>> words = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
>>> UnigramTrainer(words, unigram_settings(None), vocab_size=10).finish().vocabulary
[b'b', b'g', b'h', b'n', b'p', b's', b'u', b'<unk>', b'hug', b'pun']
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, starmap
from math import floor

import numpy as np

from bpe.errors import check_number
from bpe.model import Progress
from bpe.settings import Settings
from bpe.text.alphabet import UNKNOWN, UNKNOWN_SPELLING, Alphabet
from bpe.unigram.initial_vocabulary import LONGEST_WORD, initial_vocabulary
from bpe.unigram.lattices import NO_TOKEN, Cuts, Floats, Ints
from bpe.unigram.model import Unigram
from bpe.unigram.rounds import LISTED, Cost, Recut, Round
from bpe.unigram.textbook import DECIMALS, EM_PASSES, LEAST_COUNT, a_share_of

INITIAL_PER_TOKEN = 4
FEWEST_INITIAL = 2000


def unigram_settings(settings: Settings | None) -> Settings:
    """Return Unigram's settings, on characters by default.

    As in SentencePiece, there is no marker: a word keeps the space before it.
    """
    settings = settings or Settings(base="chars", min_count=1)
    if settings.end_of_word:
        settings = replace(settings, split="space", end_of_word="", joined_marker=False)
    taken = UNKNOWN_SPELLING.decode() if settings.base == "chars" else None
    return replace(settings, special_tokens=tuple(t for t in settings.special_tokens if t != taken))


class UnigramTrainer:
    """Training one round at a time. Until `model`, a token keeps its id in `vocabulary`.

    Without a `vocab_size`, it keeps at most `max_merges` tokens beside the base symbols, and none
    that could go at no cost. `simplified` is the Hugging Face course's version: it starts from the
    strict substrings, and a probability is a share of the plain counts, with no EM.
    """

    def __init__(
        self,
        word_counts: Mapping[str, int],
        settings: Settings,
        vocab_size: int | None = None,
        simplified: bool = False,
    ) -> None:
        self.settings, self.simplified = settings, simplified
        self.alphabet = Alphabet.for_words(word_counts, settings)
        self.has_long_words = any(len(word) > LONGEST_WORD for word in word_counts)
        self._base, self._has_unknown = len(self.alphabet), settings.base == "chars"
        self._fixed = self._base + self._has_unknown + len(settings.special_tokens)
        self._drops_useless = vocab_size is None
        if vocab_size is not None:
            title = "The vocabulary size, with the base symbols and special tokens,"
            check_number(title, vocab_size, least=self._fixed)
        self._target = settings.max_merges if vocab_size is None else vocab_size - self._fixed
        most = self._base + max(INITIAL_PER_TOKEN * self._target, FEWEST_INITIAL)
        self._words, substrings, self._counts, self._lattices = initial_vocabulary(
            word_counts, self.alphabet, most, settings.min_count, strict=simplified
        )
        self.vocabulary = [*self.alphabet.spellings, *substrings]
        # A typed <unk> stays in pieces: whole, it would pass for the unknown token.
        self._is_kept = np.array([each != UNKNOWN_SPELLING for each in self.vocabulary], bool)
        self._lattices.keep(self._is_kept)
        self._log_probs = self._log_shares(self._counts)
        self._cutter: tuple[Unigram, list[int]] | None = None
        self.expected_rounds = _rounds_from(len(self._prunable()), self._target)

    def finish(self, progress: Progress | None = None) -> Unigram:
        for done, _ in enumerate(self.rounds(), start=1):
            if progress:
                progress(done, self.expected_rounds)
        return self.model()

    def rounds(self) -> Iterator[Round]:
        earlier = None
        for done in count():
            self._estimate()
            cuts = self._cuts = self._lattices.best_cuts(self._log_probs)
            losses = self._lattices.added_losses(self._log_probs, cuts, self._base).round(9)
            prunable = self._prunable()
            # Of two that cost the same, the less likely goes first, and then the longer.
            ranked = prunable[np.lexsort((-prunable, self._log_probs[prunable], losses[prunable]))]
            spare = len(ranked) - self._target
            if self._drops_useless:
                spare = max(spare, int(np.sum(losses[ranked] == 0)))
            going = max(0, min(a_share_of(len(ranked)), spare))
            self.expected_rounds = done + _rounds_from(len(ranked), len(ranked) - spare)
            yield self._round(earlier or cuts, ranked, going, losses)
            if not going:
                return
            self._is_kept[ranked[:going]] = False
            self._lattices.keep(self._is_kept)
            earlier = cuts

    def _round(self, earlier: Cuts, ranked: Ints, going: int, losses: Floats) -> Round:
        """Record one round. The first `going` of the `ranked` tokens are about to be pruned."""
        lattices, cuts, counts = self._lattices, self._cuts, self._lattices.counts
        ends = np.flatnonzero(cuts.ending != NO_TOKEN)
        weights = counts[lattices.word_at[ends]]
        uses = np.bincount(cuts.ending[ends], weights, len(losses)).astype(int)
        listed = np.concatenate([ranked[: going + LISTED], ranked[-1:]])
        columns = listed, np.exp(self._log_probs[listed]), uses[listed], losses[listed]
        costs = list(map(Cost, *(column.tolist() for column in columns)))
        dearest = costs.pop() if costs else None
        changed = lattices.words_at(cuts.ending != earlier.ending)
        recut = [
            self._recut(word, lattices.tokens_of(word, earlier), lattices.tokens_of(word, cuts))
            for word in changed[:LISTED]
        ]
        size, loss = self._fixed + len(ranked), float(np.sum(counts * -cuts.log_probs))
        tokens = int(uses.sum())
        return Round(size, loss, tokens, costs[:going], costs[going:], recut, len(changed), dearest)

    def _recut(self, word: int, before: list[int], after: list[int]) -> Recut:
        return Recut(self._words[word].encode(), int(self._lattices.counts[word]), before, after)

    def _estimate(self) -> None:
        self._cutter = None
        if self.simplified:
            self._log_probs = self._log_shares(self._counts)
        else:
            for _ in range(EM_PASSES):
                self._log_probs = self._log_shares(self._lattices.expected_counts(self._log_probs))

    def _log_shares(self, counts: Floats | Ints) -> Floats:
        floored = np.maximum(counts, LEAST_COUNT)
        log_probs: Floats = np.log(floored / floored[self._is_kept].sum())
        return log_probs.round(DECIMALS)

    def _prunable(self) -> Ints:
        return np.flatnonzero(self._is_kept)[self._base :]

    def model(self) -> Unigram:
        """Build the model: base symbols, `<unk>` for characters, then the likeliest first."""
        return self._numbered()[0]

    def cut(self, word: str, without: int | None = None) -> list[int]:
        """Return a word's tokens in the current round."""
        model, tokens = self._cutter = self._cutter or self._numbered()
        banned = None if without is None else tokens.index(without)
        return [tokens[piece.token] for piece in model.cut(word, banned)]

    def log_prob(self, token: int) -> float:
        return float(self._log_probs[token])

    def users(self, token: int, limit: int) -> tuple[list[Recut], int]:
        """Cut a token's most frequent words with and without it, and say how many words use it."""
        found, words = self._lattices.words_at(self._cuts.ending == token), self._words
        cuts = ((at, self.cut(words[at]), self.cut(words[at], token)) for at in found[:limit])
        return list(starmap(self._recut, cuts)), len(found)

    def _numbered(self) -> tuple[Unigram, list[int]]:
        prunable = self._prunable()
        by_probability = prunable[np.argsort(-self._log_probs[prunable], kind="stable")]
        tokens = [*range(self._base), *by_probability.tolist()]
        vocabulary = [self.vocabulary[token] for token in tokens]
        log_probs = self._log_probs[tokens].tolist()
        if not self._has_unknown:
            return Unigram(vocabulary, log_probs, None), tokens
        tokens.insert(self._base, UNKNOWN)
        vocabulary.insert(self._base, UNKNOWN_SPELLING)
        # So unlikely that a typed <unk> is spelled out, if its characters are known.
        log_probs.insert(self._base, len(UNKNOWN_SPELLING) * floor(min(log_probs, default=0)) - 30)
        return Unigram(vocabulary, log_probs, self._base), tokens


def _rounds_from(tokens: int, target: int) -> int:
    return 1 if tokens <= target else 1 + _rounds_from(tokens - a_share_of(tokens), target)
