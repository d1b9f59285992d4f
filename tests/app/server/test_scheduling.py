import threading
from contextvars import copy_context
from queue import Queue
from types import SimpleNamespace

import pytest

from bpe_explorer.server import scheduling
from bpe_explorer.server.cache import remember
from bpe_explorer.server.limits import MB
from bpe_explorer.server.scheduling import QUEUED, on_wait, progress_bar, turn_for


@remember
def length(text):
    with turn_for(len(text)):
        return len(text)


def tell(told):
    on_wait.set(lambda text, _: told.put(text))


def job(text, answers, told):
    def work():
        tell(told)
        answers.append(length(text))

    thread = threading.Thread(target=work)
    thread.start()
    return thread


@pytest.mark.slow
def test_only_a_large_text_that_is_not_cached_waits_behind_another_and_it_is_told():
    answers, told = [], Queue()
    length("c" * 3 * MB)
    with turn_for(5 * MB):
        waiting = job("a" * 2 * MB, answers, told)
        assert told.get(timeout=20) == QUEUED
        for text in ("b" * 700_000, "c" * 3 * MB):
            job(text, answers, Queue()).join()
    waiting.join()
    assert answers == [700_000, 3 * MB, 2 * MB]
    assert list(told.queue)[-1] == ""


def test_a_job_that_fails_gives_up_its_turn_and_a_job_may_hold_another():
    with pytest.raises(KeyError), turn_for(5 * MB), turn_for(5 * MB):
        raise KeyError
    answers = []
    job("d" * 2 * MB, answers, Queue()).join(timeout=20)
    assert answers == [2 * MB]


@pytest.mark.slow
def test_who_holds_a_turn_does_not_wait_for_a_call_that_waits_for_that_turn():
    told = Queue()

    @remember
    def light():
        return length("e" * 2 * MB)

    with turn_for(5 * MB):
        other = threading.Thread(target=lambda: (tell(told), light()))
        other.start()
        told.get(timeout=20)
        assert light() == 2 * MB
    other.join()


@pytest.mark.slow
def test_a_visitor_who_leaves_as_their_turn_comes_gives_it_up():
    told, answers = Queue(), []

    def leave_at_the_end(text, _):
        told.put(text)
        if not text:
            raise KeyError

    def leave():
        on_wait.set(leave_at_the_end)
        with pytest.raises(KeyError):
            length("f" * 2 * MB)

    with turn_for(5 * MB):
        other = threading.Thread(target=leave)
        other.start()
        told.get(timeout=20)
    other.join()
    job("g" * 2 * MB, answers, Queue()).join(timeout=20)
    assert answers == [2 * MB]


@pytest.mark.parametrize(("size", "said"), [(10, []), (5 * MB, ["Reading the text…", ""])])
def test_a_job_on_a_large_text_is_announced_at_once(size, said):
    def work():
        tell(told)
        with progress_bar("{done} of {total}", size):
            pass

    told = Queue()
    copy_context().run(work)
    assert list(told.queue) == said


@pytest.mark.parametrize(("busy_for", "waited"), [(0, 1), (7, 8), (10**6, 32)])
def test_a_newcomer_waits_until_the_server_is_idle_but_not_for_long(monkeypatch, busy_for, waited):
    naps = []
    clock = SimpleNamespace(
        sleep=naps.append, process_time=lambda: min(len(naps), busy_for) * 0.00095
    )
    monkeypatch.setattr(scheduling, "time", clock)
    scheduling.wait_at_the_door()
    assert len(naps) == waited
