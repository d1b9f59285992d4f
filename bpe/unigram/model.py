"""Unigram, T5's model: each token has a probability, and a word is cut in the likeliest way.

The ways to cut a word are the paths through its lattice, which has an edge for each token that
the word holds. The best path to a place ends with an edge from the best path to an earlier place,
so one pass from left to right finds it (Viterbi's algorithm).

>>> model = Unigram([b"h", b"u", b"g", b"hu", b"ug"], [-3, -2, -2, -4, -1], unknown_id=None)
>>> [model.vocabulary[token] for token in model.encode_word("hug")]
[b'h', b'ug']
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import ClassVar, NamedTuple

from bpe.errors import InputError
from bpe.model import Lookup, Model, Piece

UNKNOWN_PENALTY = 10  # how far an unknown character scores below the rarest token


class Edge(NamedTuple):
    """A token, the bytes of the word that it would stand for, and its score."""

    start: int
    end: int
    token: int
    log_prob: float


class Path(NamedTuple):
    edges: tuple[Edge, ...]
    log_prob: float


class Lattice(NamedTuple):
    edges: list[Edge]
    best: Path
    runner_up: Path | None  # None if the word can be cut in only one way


class Unigram(Model):
    """With `byte_fallback`, unknown text is spelled with tokens such as `<0xE7>`."""

    algorithm: ClassVar[str] = "Unigram"

    def __init__(
        self,
        vocabulary: Sequence[bytes],
        log_probs: Iterable[float],
        unknown_id: int | None,
        byte_fallback: bool = False,
    ) -> None:
        self.vocabulary = vocabulary
        self.log_probs = array("d", log_probs)
        self.unknown_id = unknown_id
        self.byte_fallback = byte_fallback
        self._unknown_log_prob = min(self.log_probs, default=0) - UNKNOWN_PENALTY
        self._lookup = Lookup({spelling: token for token, spelling in enumerate(vocabulary)})

    def cut(self, word: str, without: int | None = None) -> list[Piece]:
        """Find a word's likeliest cut.

        `without` is a token to leave out, other than a base symbol.
        """
        text = word.encode()
        pieces: list[Piece] = []
        for piece in self._likeliest(text, without):
            if pieces and piece.token == pieces[-1].token == self.unknown_id:
                piece = piece._replace(start=pieces.pop().start)  # neighbours are one unknown
            pieces.append(piece)
        if self.byte_fallback:
            return [each for piece in pieces for each in self._fall_back(piece, text)]
        return pieces

    def _likeliest(self, text: bytes, without: int | None) -> list[Piece]:
        # For each place: the score of the best path to it, and that path's last edge.
        best = array("d", [0]) + array("d", [-inf]) * len(text)
        starts, tokens = array("i", [0]) * len(best), array("i", [0]) * len(best)
        for start, end, token, log_prob in self._edges(text):
            score = best[start] + log_prob
            # In a tie the earlier edge stays, which is the longer last token, as in `tokenizers`.
            if score > best[end] and token != without:
                best[end], starts[end], tokens[end] = score, start, token
        path, end = [], len(text)
        while end:
            path.append(Piece(starts[end], end, tokens[end]))
            end = starts[end]
        return path[::-1]

    def _edges(self, text: bytes) -> Iterator[tuple[int, int, int, float]]:
        """List the tokens that fit the text, from left to right.

        A character that is no token gets an edge as the unknown one.
        """
        log_probs, tokens_at = self.log_probs, self._lookup.at
        for start, following in pairwise(self._lookup.boundaries(text)):
            end = start
            for end, token in tokens_at(text, start):
                yield start, end, token, log_probs[token]
            if end != following:  # the shortest came last
                if self.unknown_id is None:
                    raise InputError(
                        f"This tokenizer has no token for {text[start:following].decode()!r}, "
                        "and no unknown token to put in its place."
                    )
                yield start, following, self.unknown_id, self._unknown_log_prob

    def _fall_back(self, piece: Piece, text: bytes) -> list[Piece]:
        ids, (start, end, token) = self._lookup.ids, piece
        if token != self.unknown_id or text[start:end] in ids:
            return [piece]
        try:
            return [Piece(at, at + 1, ids[b"<0x%02X>" % text[at]]) for at in range(start, end)]
        except KeyError:
            return [piece]

    def lattice(self, word: str) -> Lattice:
        """Find the two best paths to each place in a word. Unknowns are not yet fused."""
        text = word.encode()
        edges = list(map(Edge._make, self._edges(text)))
        arriving = defaultdict(list)
        for edge in edges:
            arriving[edge.end].append(edge)
        # A path is its score, its last edge, and which of the two paths to that edge it extends.
        paths: dict[int, list[tuple[float, Edge, int]]] = {0: [(0, Edge(0, 0, 0, 0), 0)]}
        for end in sorted(arriving):
            extended = [
                (paths[edge.start][rank][0] + edge.log_prob, edge, rank)
                for rank in (0, 1)
                for edge in arriving[end]
                if rank < len(paths[edge.start])
            ]
            paths[end] = sorted(extended, key=lambda path: -path[0])[:2]

        def traced(rank: int) -> Path:
            end, score, backwards = len(text), paths[len(text)][rank][0], []
            while end:
                _, edge, rank = paths[end][rank]
                backwards.append(edge)
                end = edge.start
            return Path(tuple(reversed(backwards)), score)

        return Lattice(edges, traced(0), traced(1) if len(paths[len(text)]) > 1 else None)
