"""Read-only lists that make each item when it is asked for.

A published model has up to 200,000 tokens and merges. As Python objects they take ten times the
memory of the few arrays that are kept here.
"""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, starmap
from typing import AnyStr, TypeVar, overload

from bpe.model import Merge

T = TypeVar("T")


class OnDemand(Sequence[T]):
    """Takes slices and negative indices, and equals a list of the same items."""

    @abstractmethod
    def _item(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        found = range(len(self))[index]
        return self._item(found) if isinstance(found, int) else list(map(self._item, found))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<list of {len(self):,}, starting {self[:3]}>"


class Packed(OnDemand[AnyStr]):
    """Many short strings, kept as one long one.

    >>> Packed([b"lo", b"", b"w"], b"")[-1]
    b'w'
    """

    def __init__(self, items: Sequence[AnyStr], empty: AnyStr) -> None:
        self._joined: AnyStr = empty.join(items)
        self._starts = array("I", accumulate(map(len, items), initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def _item(self, index: int) -> AnyStr:
        return self._joined[self._starts[index] : self._starts[index + 1]]

    def __iter__(self) -> Iterator[AnyStr]:
        return map(self._joined.__getitem__, starmap(slice, pairwise(self._starts)))


class Triples(OnDemand[T]):
    """Items that `make` builds from three numbers each."""

    def __init__(self, numbers: "array[int]", make: Callable[..., T]) -> None:
        self.numbers, self._make = numbers, make

    def __len__(self) -> int:
        return len(self.numbers) // 3

    def _item(self, index: int) -> T:
        return self._make(*self.numbers[3 * index : 3 * index + 3])

    def __iter__(self) -> Iterator[T]:
        numbers = iter(self.numbers)
        return map(self._make, numbers, numbers, numbers)


def numbers_of(merges: Iterable[Merge]) -> "array[int]":
    """Return three numbers for each merge: left, right and id."""
    if isinstance(merges, Triples):
        return merges.numbers
    return array("i", chain.from_iterable(merge[:3] for merge in merges))


class Chained(OnDemand[T]):
    """One list after another, with neither copied."""

    def __init__(self, head: Sequence[T], tail: Sequence[T]) -> None:
        self._head, self._tail = head, tail

    def __len__(self) -> int:
        return len(self._head) + len(self._tail)

    def _item(self, index: int) -> T:
        size = len(self._head)
        return self._head[index] if index < size else self._tail[index - size]

    def __iter__(self) -> Iterator[T]:
        return chain(self._head, self._tail)
