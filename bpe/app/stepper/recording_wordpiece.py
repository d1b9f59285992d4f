"""Train WordPiece with a recorder watching."""

from bpe.app.stepper.census import take_census
from bpe.app.stepper.recorder import Recorder
from bpe.app.stepper.run import BARS, TrainedRun
from bpe.model import Progress
from bpe.settings import Settings
from bpe.subword import TrainedTokenizer
from bpe.wordpiece_trainer import WordPieceTrainer, wordpiece_settings


def record_wordpiece(
    text: str, settings: Settings, progress: Progress | None = None, key: str = ""
) -> TrainedRun:
    settings = wordpiece_settings(settings)
    census = take_census(text, settings, knows_word_starts=True)
    trainer = WordPieceTrainer(census.word_counts, settings)
    recorder = Recorder(census, trainer.tape, trainer.alphabet.spellings)
    while True:
        best, frequent = trainer.best(BARS + 1), trainer.most_frequent()
        recorder.look([each[:3] for each in best], scored=[*best, frequent] if frequent else ())
        if not best or len(trainer.merges) == settings.max_merges:
            break
        if recorder.would_spell_too_much(best[0][:2]):
            break
        closed = trainer.step() or []
        recorder.merged(trainer.merges[-1], closed)
        if progress:
            progress(len(trainer.merges), settings.max_merges)
    tokenizer = TrainedTokenizer(trainer.model(), settings)
    run = recorder.finish_training("wordpiece", tokenizer, key)
    run.measure_by_encoding(text, census.word_counts)
    return run
