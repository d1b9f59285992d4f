"""The controls for the settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

import streamlit as st

from bpe.errors import InputError
from bpe.notation import visible
from bpe.settings import PRESETS, Settings
from bpe.text.alphabet import Alphabet
from bpe.text.split import PATTERNS, count_words, words_in_pieces
from bpe.wordpiece.trainer import WordPieceAlphabet
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.corpus.method import MODELS, SUPERBPE, settings_for
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.recording.run import ALGORITHM_NAMES, Algorithm
from bpe_explorer.server import limits
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import pieces, quiet
from bpe_explorer.server.scheduling import turn_for
from bpe_explorer.server.session import guarded
from bpe_explorer.server.widgets import bind_number, bind_widget, choose_one, lazy_tabs
from bpe_explorer.tokens.wording import BASE_NAMES, SPLIT_NAMES, TIE_NAMES

WIDTH = 560
PRESET_TITLES = {
    "cs336": "Stanford CS336: the assignment",
    "minbpe-basic": "minbpe: BasicTokenizer",
    "minbpe-regex": "minbpe: RegexTokenizer",
}
START_NAMES = {name: f"{label}'s tokens" for name, label in MODELS.items()} | {
    SUPERBPE: "BPE's tokens (SuperBPE)"
}
MIN_COUNT_CAPTIONS = {
    "bpe": "Training stops when no pair occurs this often.",
    "wordpiece": "Pairs that occur less often are not merged.",
    "unigram": "Substrings that occur less often than this are ignored.",
}
PREVIEWED_WORDS = 24
SHORT_SPLIT_NAMES = {"words": "no whitespace", "none": "no split", "bert": "BERT's split"}


def summary(settings: Settings, algorithm: Algorithm = "bpe") -> str:
    """Describe the settings that differ from an algorithm's defaults."""
    settings, usual = settings_for(algorithm, settings), settings_for(algorithm)
    words = {
        "base": BASE_NAMES[settings.base].lower(),
        "split": SHORT_SPLIT_NAMES.get(settings.split) or SPLIT_NAMES[settings.split],
        "pattern": "your own pattern",
        "end_of_word": f"marker {visible(settings.end_of_word)}",
        "joined_marker": "joined to the last letter",
        "special_tokens": "special tokens",
        "lowercase": "lowercased",
        "strip_punctuation": "no punctuation",
        "ties": f"ties: {TIE_NAMES[settings.ties].lower()}",
        "min_count": f"minimum count {settings.min_count:,}",
    }
    if settings.pattern:
        del words["split"]
    if algorithm == "unigram":
        del words["ties"]
    return ", ".join(
        text for name, text in words.items() if getattr(settings, name) != getattr(usual, name)
    )


def start_summary(start: str) -> str:
    return start and f"starts from {START_NAMES[start]}"


def settings_form(space: Workspace) -> None:
    tabs = {
        "Conventions": lambda: _conventions(space),
        "Pre-tokenization": lambda: _splitting(space),
    }
    if space.scene.method.in_effect().start:  # which has its own pre-tokenization
        del tabs["Pre-tokenization"]
    algorithm = bind_widget("algorithm", space.scene.method.algorithm, space.use_algorithm)
    choose_one("Algorithm", ALGORITHM_NAMES, **algorithm)
    lazy_tabs(tabs, "settings_tab", WIDTH)
    with st.container(horizontal=True, vertical_alignment="center", width=WIDTH):
        preset_menu(space, "preset", size="small")
        st.button("Reset all to the defaults", on_click=guarded(space.reset_settings), size="small")
        if space.scene.corpus.example:
            quiet(f"Source: {space.scene.corpus.origin}")


def preset_menu(space: Workspace, key: str, **options: Any) -> None:
    """Offer the conventions of well-known courses and books, for the current corpus."""
    st.menu_button(
        "Use a course's conventions",
        list(PRESETS),
        format_func=lambda name: PRESET_TITLES.get(name) or EXAMPLES[name].title,
        key=key,
        on_click=guarded(lambda: space.use_conventions(PRESETS[st.session_state[key]])),
        **options,
    )


def _setting(space: Workspace, name: str, **options: bool) -> dict[str, Any]:
    value = getattr(space.scene.settings, name)
    bind = bind_number if type(value) is int else bind_widget
    shown: Any = "" if value is None else value  # no pattern is an empty box
    return bind(name, shown, lambda changed: space.change_settings(**{name: changed}), **options)


@contextmanager
def _explained(caption: str) -> Iterator[None]:
    with st.container(gap="xxsmall"):
        yield
        st.caption(caption)


def _choice(label: str, names: dict[Any, str], caption: str, state: dict[str, Any]) -> None:
    with _explained(caption):
        st.selectbox(label, list(names), format_func=names.__getitem__, **state)


def _conventions(space: Workspace) -> None:
    algorithm = space.scene.method.algorithm
    with st.grid(2, min_column_width=240, gap="small"):
        if space.scene.method.in_effect().start:
            _stops(space)
            _start(space)
            return
        _length(space)
        _start(space)
        caption = "Text is split into words first. A token never spans two words."
        _choice("Pre-tokenization", SPLIT_NAMES, caption, _setting(space, "split"))
        if algorithm == "unigram":
            _estimate(space)
        else:
            measure = "counts" if algorithm == "bpe" else "scores"
            caption = f"This decides which pair wins when {measure} are equal."
            _choice("Ties", TIE_NAMES, caption, _setting(space, "ties"))
        with _explained(MIN_COUNT_CAPTIONS[algorithm]):
            st.number_input("Minimum count", **_setting(space, "min_count"))
        if algorithm == "bpe":
            _marker(space)
        with _explained("Decoding cannot undo this normalization."):
            st.checkbox("Lowercase", **_setting(space, "lowercase"))
            st.checkbox("Strip punctuation", **_setting(space, "strip_punctuation"))


def _start(space: Workspace) -> None:
    method = space.scene.method.in_effect()
    names: dict[Any, str] = dict(BASE_NAMES.items())
    if method.algorithm == "bpe":
        names |= START_NAMES

    def use(name: str) -> None:
        if name in BASE_NAMES:
            space.use_start("", base=name)
        else:
            space.use_start(name)

    captions = {
        "": "Bytes can spell any text. Characters must be in the corpus.",
        SUPERBPE: "Ordinary BPE runs first. A second stage may then merge across spaces.",
    }
    caption = captions.get(method.start, "The tokenizer keeps its ids and its own pattern.")
    chosen = bind_widget("base", method.start or space.scene.settings.base, use)
    _choice("Start from", names, caption, chosen)


def _stops(space: Workspace) -> None:
    """Offer the two settings that count when training goes on from a finished tokenizer."""
    is_staged = space.scene.method.start == SUPERBPE
    with _explained(f"Each {'stage may make this many' if is_staged else 'merge adds one token'}."):
        st.number_input("Maximum merges", **_setting(space, "max_merges"))
    with _explained(MIN_COUNT_CAPTIONS["bpe"]):
        st.number_input("Minimum count", **_setting(space, "min_count"))


def _marker(space: Workspace) -> None:
    with st.container(gap="xxsmall"):
        marker = _setting(space, "end_of_word", keeps_refused=True)
        st.text_input("End-of-word marker", placeholder="_ or </w>", **marker)
        if space.scene.settings.end_of_word:
            label = "Joined to the last letter (subword-nmt)"
            st.checkbox(label, **_setting(space, "joined_marker"))
        else:
            st.caption("This symbol ends each word, in place of a space.")


def _estimate(space: Workspace) -> None:
    names = {"em": "Estimated by EM", "counts": "Shares of plain counts"}
    shown = bind_widget("estimate", space.scene.method.estimate, space.use_estimate)
    _choice("Probabilities", names, "The Hugging Face course simplifies to plain counts.", shown)


def _length(space: Workspace) -> None:
    settings, algorithm = space.scene.settings, space.scene.method.algorithm
    base = _base_size(space.scene.corpus, settings_for(algorithm, settings), algorithm)
    label, each = ("Maximum merges", "merge")
    if algorithm == "unigram":
        label, each = "Maximum learned tokens", "token that is kept"

    def set_vocabulary(size: int) -> None:
        if size < base:
            raise InputError(f"The vocabulary always has {base:,} base tokens. Ask for more.")
        space.change_settings(max_merges=size - base)

    with _explained(f"The app takes up to {limits.MERGES:,}."):
        st.number_input(label, **_setting(space, "max_merges"))
    with _explained(f"It has {base:,} tokens, and one more for each {each}."):
        size = bind_number("vocab_size", base + settings.max_merges, set_vocabulary)
        st.number_input("Or as a vocabulary size", **size)


@remember
def _base_size(corpus: Corpus, settings: Settings, algorithm: Algorithm) -> int:
    words: set[str] = set()
    if settings.base == "chars":
        with turn_for(corpus.size):
            words = set(count_words(corpus.text, settings))
    if algorithm == "wordpiece":
        return len(WordPieceAlphabet(words, settings)) + len(settings.special_tokens)
    unknown = algorithm == "unigram" and settings.base == "chars"
    return len(Alphabet.for_words(words, settings)) + unknown + len(settings.special_tokens)


def _splitting(space: Workspace) -> None:
    settings = space.scene.settings

    def set_special_tokens(typed: str) -> None:
        space.change_settings(special_tokens=tuple(dict.fromkeys(typed.split())))

    with _explained("Put spaces between them. Each is cut out first and gets its own id."):
        tokens = bind_widget(
            "special_tokens",
            " ".join(settings.special_tokens),
            set_special_tokens,
            keeps_refused=True,
        )
        st.text_input("Special tokens", placeholder="<|endoftext|>", **tokens)
    with _explained("The matches of this regular expression become the words."):
        pattern = _setting(space, "pattern", keeps_refused=True)
        st.text_input("A pattern of your own", placeholder=PATTERNS[settings.split], **pattern)
    st.markdown("**The first pieces of your corpus**")
    pieces(_first_words(space.scene.corpus, settings))


@remember
def _first_words(corpus: Corpus, settings: Settings) -> list[str]:
    words = chain.from_iterable(words_in_pieces(corpus.text, settings))
    return [visible(word) for word in islice(words, PREVIEWED_WORDS)]
