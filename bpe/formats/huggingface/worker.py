"""Running `library.py` as a process, which can be stopped. One stays ready for the next text."""

import json
import os
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, cast

from bpe.errors import InputError
from bpe.formats.huggingface import library
from bpe.text.own_pattern import too_slow

LONG_TEXT = 100_000  # characters. A process would keep the memory that it took for more.

_ready: dict[int, Popen[bytes]] = {}  # by our own process id, so that a fork starts another


def find_apart(setup: str, text: str, seconds: float) -> library.Found:
    """Do `library.find` within a time limit. `setup` is the JSON of `without_model`'s arguments."""
    worker = _ready.pop(os.getpid(), None)
    if worker is None or worker.poll() is not None:
        command = [sys.executable, "-P", library.__file__]
        worker = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    requests, answers = cast(IO[bytes], worker.stdin), cast(IO[bytes], worker.stdout)
    timer, answer = threading.Timer(seconds, worker.kill), b""
    timer.start()
    try:
        with suppress(OSError):  # it was stopped while it read
            requests.write(f"{setup}\n{json.dumps(text)}\n".encode())
            requests.flush()
            answer = answers.readline()
    finally:
        timer.cancel()
        timer.join()
        is_whole = answer.endswith(b"\n")
        may_stay = is_whole and len(text) <= LONG_TEXT
        if not may_stay or _ready.setdefault(os.getpid(), worker) is not worker:
            worker.kill()
            worker.communicate()
    found = json.loads(answer) if is_whole else None
    if found is None or (isinstance(found, str) and "retry-limit" in found):
        raise too_slow()  # we gave up, or the library did
    if isinstance(found, str):
        raise InputError("This file's normalizer or pre-tokenizer fails on this text.")
    ids, names, spans = found
    return ids, names, list(map(tuple, spans))
