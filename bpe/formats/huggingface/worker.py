"""Running `library.py` as a process, which can be stopped. One stays ready for the next text."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from subprocess import DEVNULL, PIPE

import psutil

from bpe.errors import InputError
from bpe.formats.huggingface import library
from bpe.text.own_pattern import too_slow

LONG_TEXT = 100_000  # characters. A process would keep the memory that it took for more.

_NO_PROCESS = (
    "This file's pattern runs in a process of its own, which did not start or ended early. "
    "The computer may be short of memory. Try again."
)

_ready: dict[int, psutil.Popen] = {}  # by our own process id, so that a fork starts another


def find_apart(setup: str, text: str, seconds: float) -> library.Found:
    """Do `library.find` within a time limit. `setup` is the JSON of `without_model`'s arguments."""
    worker = _ready.pop(os.getpid(), None)
    if worker is None or worker.poll() is not None:
        worker = _start()
    answer = b""
    try:
        answer = _ask(worker, f"{setup}\n{json.dumps(text)}\n".encode(), seconds)
    finally:
        may_stay = answer and len(text) <= LONG_TEXT
        if not may_stay or _ready.setdefault(os.getpid(), worker) is not worker:
            with suppress(psutil.Error):
                worker.kill()
            worker.communicate()
    if isinstance(found := json.loads(answer), str):
        if "retry-limit" in found:  # the library gave up by itself
            raise too_slow()
        raise InputError("This file's normalizer or pre-tokenizer fails on this text.")
    ids, names, spans = found
    return ids, names, list(map(tuple, spans))


def _start() -> psutil.Popen:
    try:
        command = [sys.executable, "-P", library.__file__]
        return psutil.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    except OSError:
        raise InputError(_NO_PROCESS) from None


def _ask(worker: psutil.Popen, request: bytes, seconds: float) -> bytes:
    """Return the worker's answer. Only processor time counts, as a host may give us little."""

    def exchange() -> bytes:
        worker.stdin.write(request)
        worker.stdin.flush()
        return bytes(worker.stdout.readline())

    with suppress(OSError, psutil.Error):  # it has ended
        deadline = worker.cpu_times().user + seconds
        answer = ThreadPoolExecutor(1).submit(exchange)
        while wait([answer], 0.1).not_done:
            if worker.cpu_times().user > deadline:
                raise too_slow()  # the caller kills it, which ends the thread too
        if answer.result().endswith(b"\n"):
            return answer.result()
    raise InputError(_NO_PROCESS)
