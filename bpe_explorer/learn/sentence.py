"""The reader's sentence, and what the lesson may truly say of it.

The sentence itself appears only in chips, since the prose is Markdown.
"""

import unicodedata
from dataclasses import dataclass

from bpe.baselines import CharacterTokenizer
from bpe.comparison import Measurement
from bpe.settings import Settings
from bpe.text.reading import utf8
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import DEFAULT, EXAMPLES
from bpe_explorer.picker.handle import Handle
from bpe_explorer.recording.run import Run
from bpe_explorer.server.cache import remember
from bpe_explorer.tokens.figures import packed, word_by_word
from bpe_explorer.tokens.wording import counted, ratio_text, summary_line

LONGEST_SENTENCE = 300
LONGEST_KEPT = 3000  # of what is typed, so that a text that is too long can be shortened
FORMS = {
    "As in GPT: bytes": Settings(),
    "As in textbooks: characters": Settings("chars", "words", "_", lowercase=True),
}


@dataclass
class Lesson:
    typed: str = EXAMPLES[DEFAULT].read()
    new_words: str | None = None
    form: str = next(iter(FORMS))
    step: int = 0
    d_model: int = 768
    bills_for_sentence: bool = False

    @property
    def is_usable(self) -> bool:
        return bool(self.typed.strip()) and len(self.typed) <= LONGEST_SENTENCE

    @property
    def sentence(self) -> Corpus:
        return Corpus(self.typed if self.is_usable else Lesson.typed, "Your sentence")

    @property
    def words_to_try(self) -> str:
        if self.new_words is not None:
            return self.new_words
        known = self.sentence.text.split()
        stranger = "lowly"
        while stranger in known:
            stranger += "y"
        return " ".join([*(word for word in known[:2] if len(word) < 50), stranger])

    def use_sentence(self, typed: str) -> None:
        utf8(typed)
        self.typed, self.step = typed[:LONGEST_KEPT], 0

    def use_words(self, typed: str) -> None:
        utf8(typed)
        self.new_words = typed[:LONGEST_KEPT]

    def use_form(self, form: str) -> None:
        self.form, self.step = form, 0


@remember
def sentence_figure(handle: Handle, text: Corpus) -> bytes:
    summary = summary_line(handle.measure(text))
    figure = word_by_word(
        text.text, handle.notation, title=handle.label, summary=summary, colour=handle.colour
    )
    return packed(figure)


def ratio_prose(size: int, word: Measurement) -> str:
    trip = "" if word.round_trip else " This one does not, as the cut forgets your exact spacing."
    return (
        f"Your sentence is {counted(size, 'byte')}. Cut at its spaces it is "
        f"{counted(word.tokens, 'token')}, a ratio of {size} ÷ {word.tokens} = "
        f"{ratio_text(word.compression_ratio)}. A ratio counts only if the text survives the "
        f"**round trip**: decoding the ids must give it back.{trip}"
    )


def characters_prose(measured: Measurement) -> str:
    controls = sum(unicodedata.category(chr(point)) == "Cc" for point in range(256))
    version = CharacterTokenizer.unicode_version.removesuffix(".0")
    return (
        f"Unicode {version} has {measured.vocab_size - controls:,} characters and {controls} "
        f"control codes, and your sentence uses {measured.distinct_tokens}. The model pays for "
        "all of them, and a token still covers only one character."
    )


def bytes_prose(byte: Measurement, character: Measurement) -> str:
    return (
        "The cost is length: a token for every English letter, and two or three for a letter of "
        f"most other scripts. Your sentence takes {counted(byte.tokens, 'token')} for "
        f"{counted(character.tokens, 'character')}."
    )


def bpe_prose(sentence: str, run: Run) -> str:
    first, last = run.steps[0].tokens, run.steps[-1].tokens
    said = (
        f"In {counted(run.total, 'merge')}, the {first} tokens of your sentence become {last}."
        if run.total
        else "No pair occurs twice within your words, so nothing is merged. Repeat a word."
    )
    if run.round_trip:
        return f"{said} Decoding gives the sentence back exactly."
    has_capitals = sentence != sentence.lower()
    is_respaced = sentence != " ".join(sentence.split()) or not has_capitals
    lost = ["capitals"] * has_capitals + ["exact spacing"] * is_respaced
    return f"{said} The round trip fails, since this form forgets your {' and '.join(lost)}."
