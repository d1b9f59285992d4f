import tracemalloc

import pandas as pd
import pytest

from bpe_explorer.server import cache


def test_keyword_arguments_and_defaults_count():
    calls = []

    @cache.remember
    def repeat(text, times=2, _note=None):
        calls.append(text)
        return text * times

    answers = [repeat("a"), repeat("a", times=3), repeat(text="a", times=2, _note=1), repeat("b")]
    assert (answers, calls) == (["aa", "aaa", "aa", "bb"], ["a", "a", "b"])


def test_the_cache_is_bounded_by_size_and_takes_what_cannot_be_pickled():
    @cache.remember
    def echo(text):
        return text * 9_000_000, lambda: None

    assert [echo(str(n))[0][:2] for n in range(10, 40)] == [str(n) for n in range(10, 40)]
    assert 0 < sum(key[0].__name__ == "echo" for key in cache.results) < 30


@pytest.mark.parametrize(
    "make",
    [
        lambda: [(n, str(n)) for n in range(1000, 30_000)],
        lambda: {str(n): [n] * 9 for n in range(20_000)},
        lambda: (shared := bytes(10**6)) and [(shared, n) for n in range(1000, 9000)],
        lambda: pd.DataFrame({"n": [0.5] * 200_000}),
    ],
)
def test_a_size_is_near_what_was_allocated(make):
    tracemalloc.start()
    value = make()
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 0.6 < cache.size_of(value) / allocated < 1.6
