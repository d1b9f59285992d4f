import tracemalloc

import pandas as pd
import pytest

from bpe_explorer.server import cache
from bpe_explorer.server.limits import MB, MODEL_BYTES, PROCESS_BYTES, WORKING_BYTES


def test_keyword_arguments_and_defaults_count():
    calls = []

    @cache.remember
    def repeat(text, times=2, _note=None):
        calls.append(text)
        return text * times

    answers = [repeat("a"), repeat("a", times=3), repeat(text="a", times=2, _note=1), repeat("b")]
    assert (answers, calls) == (["aa", "aaa", "aa", "bb"], ["a", "a", "b"])


def test_every_one_of_many_arguments_counts():
    total = cache.remember(lambda *numbers: sum(numbers))
    assert [total(1, 2), total(1, 3)] == [3, 4]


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


class Weight:
    """Says that it takes so many megabytes."""

    nbytes = None

    def __init__(self, megabytes, made):
        self.megabytes = megabytes
        made.append(megabytes)

    def __sizeof__(self):
        return self.megabytes * MB


@pytest.fixture
def made(monkeypatch):
    """Empties the caches of a small process, and gathers the weights that are made."""
    monkeypatch.setattr(cache, "resident_bytes", lambda: 0)
    cache.results.clear()
    cache.models.clear()
    yield []
    cache.results.clear()
    cache.models.clear()


def kept_in(room):
    return sorted(each.megabytes for each in room.values())


def test_results_yield_to_a_large_process_and_models_do_not(made, monkeypatch):
    result = cache.remember(lambda megabytes: Weight(megabytes, made))
    cache.remember_model(lambda: Weight(70, made))()
    for megabytes in (20, 21, 22, 23):
        result(megabytes)
    monkeypatch.setattr(cache, "resident_bytes", lambda: PROCESS_BYTES + 10 * MB)
    result(1)
    assert kept_in(cache.results) == [1, 21, 22, 23]
    monkeypatch.setattr(cache, "resident_bytes", lambda: 2 * PROCESS_BYTES)
    result(2)
    assert (kept_in(cache.results), kept_in(cache.models)) == ([1, 2, 22, 23], [70])


def test_room_for_a_model_is_made_by_dropping_the_least_recently_used(made):
    model = cache.remember_model(lambda megabytes: Weight(megabytes, made))
    for megabytes in (90, 80, 70):
        model(megabytes)
    cache.make_room(WORKING_BYTES)
    assert kept_in(cache.models) == [70, 80, 90]
    model(70), model(90)
    cache.make_room(WORKING_BYTES + MODEL_BYTES - 170 * MB)
    assert kept_in(cache.models) == [70, 90]


def test_a_rerun_makes_nothing_twice_though_it_does_not_all_fit(made):
    model = cache.remember_model(lambda megabytes: Weight(megabytes, made))
    with cache.holding_results():
        for megabytes in (150, 160) * 3:
            model(megabytes)
    assert made == [150, 160]
    model(150)
    assert made == [150, 160, 150]
