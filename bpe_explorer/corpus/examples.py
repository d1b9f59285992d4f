"""The built-in corpora, each with the conventions of its source."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from types import MappingProxyType
from typing import NamedTuple

from bpe.settings import PRESETS, Settings
from bpe_explorer.corpus.method import SUPERBPE, Method, settings_for
from bpe_explorer.launch import APP_ROOT
from bpe_explorer.recording.run import Algorithm

SAMPLE_TEXTS = APP_ROOT / "sample_texts"

DEFAULT = "turtle"
LARGE = "python-manual"
# The menu's headings, each by the first example under it
GROUPS = {
    "turtle": "Start here",
    "wikipedia": "From books and courses",
    "story": "Longer texts",
    "gpt2-hindi": "Extend a model",
}


class Example(NamedTuple):
    title: str
    source: str
    read: Callable[[], str]
    settings: Settings
    trial_text: str  # where Encode starts
    method: Method | None = None  # if it is one algorithm's
    notes: Mapping[int, str] = MappingProxyType({})  # by the step at which they are told

    @property
    def name(self) -> str:
        return self.title.partition(":")[0]


@cache
def usual_settings(example: str | None, algorithm: Algorithm) -> Settings:
    """Return an example's own conventions if it has any, and otherwise the algorithm's defaults."""
    settings = EXAMPLES[example].settings if example else Settings()
    return settings_for(algorithm) if settings == Settings() else settings


@cache
def sample_text(name: str) -> str:
    return (SAMPLE_TEXTS / name).read_text(encoding="utf-8")


@cache
def python_manual() -> str:
    """Return Python's reference manual.

    Its help topics overlap, so each paragraph is taken once.
    """
    from pydoc_data.topics import topics

    paragraphs: dict[str, str] = {}
    for topic in topics.values():
        for paragraph in topic.strip().split("\n\n"):
            paragraphs.setdefault(" ".join(paragraph.split()), paragraph)
    return "\n\n".join(paragraphs.values())


def _repeated(**counts: int) -> Callable[[], str]:
    return lambda: " ".join(word for word, count in counts.items() for _ in range(count))


def _sample(title: str, filename: str, settings: Settings, trial_text: str) -> Example:
    source = "Written for this app by a language model"
    return Example(title, source, partial(sample_text, filename), settings, trial_text)


_TEXTBOOK = "Jurafsky and Martin, Speech and Language Processing, 3rd edition"
_COURSE = "Hugging Face LLM course, chapter 6"
_HUGS = _repeated(hug=10, pug=5, pun=12, bun=4, hugs=5)

# Links name these keys, so a key and its corpus never change.
EXAMPLES = {
    "turtle": Example(
        "Turtle: four merges",
        "The default example",
        lambda: "low lower lowest slower 🐢",
        Settings(),
        "the slowest 🐢 is lower",
    ),
    "wonders": Example(
        "Wonders: a word marker",
        "The end-of-word example",
        lambda: (
            "The world is full of wonders.\nMountains and oceans,\n"
            "beauty everywhere.\nThe world is amazing!"
        ),
        Settings("chars", "words", "_", lowercase=True, strip_punctuation=True, max_merges=5),
        "wow the world is amazing",
        Method(),
    ),
    "wikipedia": Example(
        "Wikipedia",
        "Wikipedia, “Byte-pair encoding”",
        lambda: "aaabdaaabac",
        PRESETS["wikipedia"],
        "aaabacaab",
        Method(),
    ),
    "sennrich": Example(
        "Sennrich et al. 2016",
        "Sennrich, Haddow and Birch 2016: the output of Algorithm 1",
        _repeated(low=5, lower=2, newest=6, widest=3),
        replace(PRESETS["sennrich"], max_merges=10),
        "lowest",
        Method(),
    ),
    "jurafsky-martin": Example(
        "Jurafsky & Martin: earlier drafts",
        f"{_TEXTBOOK}, earlier drafts",
        _repeated(low=5, lowest=2, newer=6, wider=3, new=2),
        replace(PRESETS["jurafsky-martin"], max_merges=8),
        "lower",
        Method(),
    ),
    "jurafsky-martin-renew": Example(
        "Jurafsky & Martin: later drafts",
        f"{_TEXTBOOK}, later drafts",
        lambda: "set new new renew reset renew",
        replace(PRESETS["jurafsky-martin-renew"], max_merges=8),
        "reset newest",
        Method(),
    ),
    "hugging-face": Example(
        "Hugging Face course",
        _COURSE,
        _HUGS,
        replace(PRESETS["hugging-face"], max_merges=3),
        "bug hugs mug",
        Method(),
    ),
    "hugging-face-wordpiece": Example(
        "Hugging Face course: WordPiece",
        _COURSE,
        _HUGS,
        Settings("chars", "words", min_count=1, max_merges=3),
        "hug bugs mug bum",
        Method("wordpiece"),
        {
            2: "The course prints hu + ##g as this merge, but by its own formula that pair scores "
            "less: see its bar. So from here on the tokens differ from the course's."
        },
    ),
    "hugging-face-unigram": Example(
        "Hugging Face course: Unigram",
        _COURSE,
        _HUGS,
        Settings("chars", "words", min_count=1),
        "pug unhug",
        Method("unigram", "counts"),
        {
            0: "The course's simplified version, with no EM: a token's probability is its share of "
            "the plain counts. Our vocabulary also counts <unk>. Some cuts, such as p ug and pu g, "
            "are equally likely, so either may stand. The course prints 0.0022676 for them, "
            "but by its own counts each has 17/210 × 20/210 = 0.007710."
        },
    ),
    "cs336": Example(
        "Stanford CS336: the handout's toy",
        "Stanford CS336, assignment 1 handout",
        _repeated(low=5, lower=2, widest=3, newest=6),
        Settings(split="words", ties="greatest", max_merges=12),
        "nest newest",
        Method(),
    ),
    "story": _sample(
        "An English story", "story.txt", Settings(), "She thought the morning would never come."
    ),
    "code": _sample(
        "Python code",
        "python_code.txt",
        Settings(split="gpt4"),
        "def total(self):\n    return len(self.items)",
    ),
    "dna": _sample(
        "DNA", "dna.txt", Settings("chars", "none", max_merges=200), "TATAAAATGCAGCAGCAGTAA"
    ),
    "emoji": _sample("Emoji chat", "emoji_chat.txt", Settings(), "fox: see you there 😂🎉👩‍🔧"),
    "japanese": _sample(
        "Japanese: no spaces", "japanese.txt", Settings(), "小さな町に朝が来ました。"
    ),
    LARGE: Example(
        "Python manual (large)",
        "Python's reference manual, by the Python Software Foundation, from the standard library",
        python_manual,
        Settings(split="gpt2", max_merges=4000),
        "Unhashable arguments raise an exception.",
    ),
    "gpt2-hindi": _sample(
        "Hindi: teach GPT-2 new tokens",
        "languages/training/hindi.txt",
        Settings(),
        "हमारा परिवार सुबह बाज़ार जाता है।",
    )._replace(method=Method(start="gpt2")),
    "superbpe": _sample(
        "Story: SuperBPE crosses spaces", "story.txt", Settings(), "It was the end of the voyage."
    )._replace(method=Method(start=SUPERBPE)),
}
