"""The rules and the corpus that homework is judged by, as the page states them."""

from bpe.checking.conventions import SPLIT_RULES, UNITS
from bpe.notation import look, plain, visible
from bpe.settings import PRESETS, TIE_REASONS, Settings
from bpe.text.split import count_words
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import without_stops

MOST_LISTED_WORDS = 8
LONGEST_LISTED_CORPUS = 2000  # bytes
SHOWN_CHARACTERS = 80


def rules_in_words(settings: Settings) -> str:
    """State all the settings that decide a list of merges.

    >>> rules_in_words(Settings("chars", "words"))[:69]
    'Training starts from characters. Words are split apart, and whitespac'
    """
    marker, specials = visible(settings.end_of_word), map(visible, settings.special_tokens)
    place = "joined to its last letter" if settings.joined_marker else "as one more symbol"
    split = SPLIT_RULES[settings.split]
    if settings.pattern:
        split = f"the words are the matches of the pattern {settings.pattern}"
    sentences = [
        f"Training starts from {UNITS[settings.base]}.",
        settings.special_tokens and f"It cuts out {' and '.join(specials)} first.",
        settings.lowercase and "The text is lowercased.",
        settings.strip_punctuation and "Punctuation is removed.",
        f"{split[0].upper()}{split[1:]}.",
        marker and f"Each word ends in {marker}, {place}.",
        f"A tie goes to the pair that {TIE_REASONS[settings.ties]}.",
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str) and sentence)


def corpus_in_brief(corpus: Corpus, settings: Settings) -> str:
    """Write a corpus of a few words as their counts, and any other as its opening.

    >>> corpus_in_brief(Corpus("low low new"), Settings(split="words"))
    'low × 2, new × 1'
    """
    if settings.drops_whitespace and corpus.size <= LONGEST_LISTED_CORPUS:
        counts = count_words(corpus.text, settings)
        if len(counts) <= MOST_LISTED_WORDS and len("".join(counts)) <= SHOWN_CHARACTERS:
            return ", ".join(f"{visible(word)} × {count}" for word, count in counts.items())
    opening = plain(look(corpus.opening[:SHOWN_CHARACTERS].encode(), longest=None))
    return opening.replace("␣", " ") + ("…" if corpus.characters > SHOWN_CHARACTERS else "")


def follows_a_course(corpus: Corpus, settings: Settings) -> bool:
    """Tell whether these are the conventions of a preset, or of its example."""
    examples = [EXAMPLES[corpus.example].settings] if corpus.example in PRESETS else []
    return without_stops(settings) in map(without_stops, [*PRESETS.values(), *examples])
