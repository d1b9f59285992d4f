import threading
from queue import Queue

import pytest

from bpe_explorer.server.cache import remember
from bpe_explorer.server.limits import MB
from bpe_explorer.server.scheduling import on_wait, turn_for


@remember
def length(text):
    with turn_for(len(text)):
        return len(text)


def job(text, answers, told):
    def work():
        on_wait.set(told.put)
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
        assert told.get(timeout=20) is True
        for text in ("b" * 700_000, "c" * 3 * MB):
            job(text, answers, Queue()).join()
    waiting.join()
    assert answers == [700_000, 3 * MB, 2 * MB]
    assert list(told.queue)[-1] is False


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
        other = threading.Thread(target=lambda: (on_wait.set(told.put), light()))
        other.start()
        told.get(timeout=20)
        assert light() == 2 * MB
    other.join()
