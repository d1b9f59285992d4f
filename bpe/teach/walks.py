"""Train or encode with a recorder watching."""

from collections import Counter

from bpe.ranking import Candidate
from bpe.settings import Settings
from bpe.split import split_words
from bpe.teach import limits
from bpe.teach.notation import Lexicon
from bpe.teach.rivals import Rivals
from bpe.teach.walk import Recorder, Walk
from bpe.teach.wording import counted, times
from bpe.tokenizer import BPETokenizer
from bpe.trainer import Progress, Trainer

# In a short text, pairs too rare to merge still fill the bars.
SHORT_TEXT = 2000


def training_walk(text: str, settings: Settings, progress: Progress | None = None) -> Walk:
    words = split_words(text, settings)
    word_counts = Counter(words)
    trainer = Trainer(word_counts, settings, rank_rare_pairs=len(text) < SHORT_TEXT)
    recorder = Recorder(words, word_counts, trainer.ranking, trainer.alphabet)
    del words
    rivals = Rivals(trainer)
    sizes = [len(spelling) for spelling in trainer.alphabet.spellings]
    spelled = sum(sizes)
    while True:
        leaders = recorder.leaders()
        if ending := _reason_to_stop(trainer, leaders):
            break
        score, _, left, right, _ = leaders[0]
        sizes.append(sizes[left] + sizes[right])
        spelled += sizes[-1]
        if spelled > limits.SPELLED_BYTES:
            ending = limits.SPELLING_STOP
            break
        picks = rivals.picks(leaders)
        closed, made = trainer.step() or ([], [])
        rivals.notice(made, top_count=-score)
        recorder.record(leaders, trainer.merges[-1], closed, picks)
        if progress:
            progress(len(trainer.merges), settings.max_merges)
    walk = recorder.finish(text, leaders, trainer.tokenizer(), ending, is_training=True)
    walk.partings = rivals.partings()
    return walk


def _reason_to_stop(trainer: Trainer, leaders: list[Candidate]) -> str | None:
    settings = trainer.settings
    if leaders and -leaders[0][0] >= settings.min_count:
        if len(trainer.merges) < settings.max_merges:
            return None
        return f"it has made the {counted(settings.max_merges, 'merge')} asked for."
    if all(len(word) < 2 for word in trainer.tape.words()):
        return "no pair is left. Every word is a single token, and merges never cross words."
    return f"no pair occurs {times(settings.min_count)} or more, the minimum count for a merge."


def encoding_walk(text: str, tokenizer: BPETokenizer, lexicon: Lexicon) -> Walk:
    words = split_words(text, tokenizer.settings)
    word_counts = Counter(words)
    ranking = tokenizer.rank_rules(word_counts)
    recorder = Recorder(words, word_counts, ranking, tokenizer.alphabet)
    while (leaders := recorder.leaders()) and (winner := ranking.pop()):
        merge = tokenizer.merges[winner[0] - len(tokenizer.alphabet)]
        closed, _ = ranking.merge(winner, merge.id)
        recorder.record(leaders, merge, closed)
    ending = "no pair of neighbours has a rule, so these are the tokens."
    return recorder.finish(text, [], tokenizer, ending, is_training=False, lexicon=lexicon)
