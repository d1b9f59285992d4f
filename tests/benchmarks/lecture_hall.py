"""Many visitors who do the same thing at the same moment."""

import asyncio
import json
import time
from contextlib import contextmanager, nullcontext
from threading import Event, Thread

import psutil

from bpe_explorer.corpus.text_file import Upload
from bpe_explorer.server.limits import CORPUS_BYTES
from tests.benchmarks.load import cpu_seconds, prose, spread
from tests.benchmarks.visitor import visiting
from tests.server import running_app

COMPARE = "compare", "example=turtle&first_merges=0&projector=true"
ARRIVAL_SECONDS = 5
PERIOD_SECONDS = 0.1  # as Linux limits a container


@contextmanager
def on_a_quarter_of_a_core(server):
    """Lets the server run for only a quarter of each period."""
    process, stop = psutil.Process(server.pid), Event()

    def throttle():
        while not stop.wait(PERIOD_SECONDS / 4):
            process.suspend()
            time.sleep(PERIOD_SECONDS * 3 / 4)
            process.resume()

    thread = Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def hall(size, act, limit=nullcontext):
    """After the teacher, `size` visitors arrive within five seconds, and each does `act`."""

    async def arrive(server, delay):
        await asyncio.sleep(delay)
        async with visiting(server) as visitor:
            await act(visitor)
            return visitor.waits

    async def everyone(server):
        delays = (index * ARRIVAL_SECONDS / size for index in range(size))
        return await asyncio.gather(*(arrive(server, delay) for delay in delays))

    with running_app() as server:
        first = asyncio.run(arrive(server, 0))[0]
        time.sleep(3)  # the server imports its libraries in the background
        before = cpu_seconds(server)
        with limit(server):
            waits = [wait for each in asyncio.run(everyone(server)) for wait in each]
        each = 1000 * (cpu_seconds(server) - before) / size
    print(f"  {size}: {spread(waits)}; {each:.0f} ms of CPU each; the teacher waited {first:.1f} s")


def compare_link(_corpus):
    """300 open the lesson's Compare link, and then 100 do on a quarter of a core"""
    hall(300, lambda visitor: visitor.open(*COMPARE))
    hall(100, lambda visitor: visitor.open(*COMPARE), on_a_quarter_of_a_core)


def fast_play(_corpus):
    """100 play a whole training: of the story, and of Python's manual"""
    for example in ("story", "python-manual"):

        async def play(visitor, example=example):
            await visitor.open("", f"example={example}")
            await visitor.play()

        hall(100, play)


def json_lines(corpus):
    """reading 5 MB of JSON Lines, beside parsing its lines with `json`"""
    text = prose(corpus)
    lines = [json.dumps({"id": at, "text": text[at : at + 150]}) for at in range(0, len(text), 150)]
    data = "\n".join(lines).encode()[:CORPUS_BYTES].rpartition(b"\n")[0]
    start = time.process_time()
    expected = "\n".join(json.loads(line)["text"] for line in data.splitlines())
    parsed = time.process_time()
    read = Upload([("messages.jsonl", data)], CORPUS_BYTES).read()
    ours = time.process_time() - parsed
    assert read.text == expected
    print(f"  {ours:.2f} s, which is {ours / (parsed - start):.1f} times as long")
