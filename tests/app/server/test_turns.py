import threading
from queue import Queue

import pytest

from bpe.app.server import turns
from bpe.app.server.cache import remember
from bpe.app.server.limits import MB


def job(size, order, told):
    def work():
        turns.on_wait.set(told.put)
        with turns.big_jobs_alone(size):
            order.append(size)

    thread = threading.Thread(target=work)
    thread.start()
    return thread


@pytest.mark.slow
def test_small_jobs_go_first_and_who_waits_is_told():
    order, told = [], {size: Queue() for size in (5 * MB, 2 * MB, 700_000)}
    with turns.big_jobs_alone(5 * MB):
        waiting = [job(5 * MB, order, told[5 * MB])]
        assert told[5 * MB].get(timeout=20) == 1
        waiting.append(job(2 * MB, order, told[2 * MB]))
        assert told[2 * MB].get(timeout=20) == 1
        job(700_000, order, told[700_000]).join()  # a novel does not wait at all
        while told[5 * MB].get(timeout=20) != 2:
            pass
    for thread in waiting:
        thread.join()
    assert order == [700_000, 2 * MB, 5 * MB]
    assert told[700_000].empty()
    assert list(told[5 * MB].queue)[-1] == 0


def test_a_job_that_fails_frees_its_lane_and_a_job_may_hold_another():
    with pytest.raises(KeyError), turns.big_jobs_alone(5 * MB), turns.big_jobs_alone(5 * MB):
        raise KeyError
    order = []
    job(5 * MB, order, Queue()).join(timeout=20)
    assert order == [5 * MB]


def test_a_job_rests_for_a_rerun_but_not_for_one_that_awaits_its_result(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 60)
    has_come, may_ask = threading.Event(), threading.Event()

    def rerun():
        with turns.in_turn():
            has_come.set()
            may_ask.wait()
            shared()

    @remember
    def shared():
        visitor.start()
        has_come.wait()
        while_working = turns._reruns_wait()
        may_ask.set()
        turns._rest(20, turns._reruns_wait)
        return while_working, turns._reruns_wait()

    visitor = threading.Thread(target=rerun)
    assert shared() == (True, False)
    visitor.join()
