"""Old names, until their users have switched to `run`."""

from bpe.app.stepper import run

Walk = run.Run


class Run(run.Run):
    def __init__(self, key: str, walk: run.AnyRun) -> None:
        self.__dict__.update(walk.__dict__, key=key)
