"""Old names, until their users have switched to `run`."""

from bpe.app.stepper import run

Run = run.Run
Walk = run.Run
