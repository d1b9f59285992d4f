"""Train or encode with a recorder watching."""

from collections import Counter
from heapq import heappop, heappush

from bpe.app.server import limits
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.rivals import Rivals
from bpe.app.stepper.walk import BARS, Leader, Recorder, Walk
from bpe.app.stepper.wording import counted, times
from bpe.encoder import Encoder
from bpe.settings import Settings
from bpe.split import split_words
from bpe.tape import Occurrences
from bpe.tokenizer import BPETokenizer
from bpe.trainer import Progress, Trainer

# In a short text, pairs too rare to merge still fill the bars.
SHORT_TEXT = 2000


def training_walk(text: str, settings: Settings, progress: Progress | None = None) -> Walk:
    words = split_words(text, settings)
    word_counts = Counter(words)
    trainer = Trainer(word_counts, settings, rank_rare_pairs=len(text) < SHORT_TEXT)
    recorder = Recorder(words, word_counts, trainer.tape, trainer.alphabet)
    del words
    rivals = Rivals(trainer)
    sizes = [len(spelling) for spelling in trainer.alphabet.spellings]
    spelled = sum(sizes)
    while True:
        candidates = trainer.best(BARS + 1)
        leaders = [(left, right, -negated) for negated, _, left, right, _ in candidates]
        if ending := _reason_to_stop(trainer, leaders):
            break
        left, right, _ = leaders[0]
        sizes.append(sizes[left] + sizes[right])
        spelled += sizes[-1]
        if spelled > limits.SPELLED_BYTES:
            ending = limits.SPELLING_STOP
            break
        recorder.before_merge(leaders, candidates[0][-1], rivals.picks(leaders))
        closed, made = trainer.step() or ([], [])
        recorder.after_merge(trainer.merges[-1], closed)
        rivals.notice(made)
        if progress:
            progress(len(trainer.merges), settings.max_merges)
    walk = recorder.finish(text, leaders, trainer.tokenizer(), ending, is_training=True)
    walk.partings = rivals.partings()
    return walk


def _reason_to_stop(trainer: Trainer, leaders: list[Leader]) -> str | None:
    settings = trainer.settings
    if leaders and leaders[0][2] >= settings.min_count:
        if len(trainer.merges) < settings.max_merges:
            return None
        return f"it has made the {counted(settings.max_merges, 'merge')} asked for."
    if all(len(word) < 2 for word in trainer.tape.words()):
        return "no pair is left. Every word is a single token, and merges never cross words."
    return f"no pair occurs {times(settings.min_count)} or more, the minimum count for a merge."


def encoding_walk(text: str, tokenizer: BPETokenizer, lexicon: Lexicon) -> Walk:
    words = split_words(text, tokenizer.settings)
    word_counts = Counter(words)
    encoder = tokenizer.encoder(word_counts)
    recorder = Recorder(words, word_counts, encoder.tape, tokenizer.alphabet)
    steps = encoder.steps()
    while pairs := _earliest_rules(encoder):
        leaders = [(left, right, encoder.tape.count(gaps)) for left, right, gaps in pairs]
        recorder.before_merge(leaders, pairs[0][-1])
        token, closed = next(steps)
        recorder.after_merge(tokenizer.merges[token - len(tokenizer.alphabet)], closed)
    ending = "no pair of neighbours has a rule, so these are the tokens."
    return recorder.finish(text, [], tokenizer, ending, is_training=False, lexicon=lexicon)


def _earliest_rules(encoder: Encoder) -> list[Occurrences]:
    """The first few waiting pairs that are still in the text."""
    found: list[tuple[int, Occurrences]] = []
    while encoder.waiting and len(found) < BARS:
        token, (left, right, gaps) = heappop(encoder.waiting)
        if remaining := list(encoder.tape.remaining(left, right, gaps)):
            found.append((token, (left, right, remaining)))
    for entry in found:
        heappush(encoder.waiting, entry)
    return [pair for _, pair in found]
