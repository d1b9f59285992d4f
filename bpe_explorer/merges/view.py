"""The Merges page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe_explorer.charts.view import show_chart_row
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import MergesView
from bpe_explorer.corpus.scene import MINE
from bpe_explorer.corpus.training import train
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.merges import handout
from bpe_explorer.merges.own import charts_against_greedy
from bpe_explorer.picker import published
from bpe_explorer.recording.run import Run
from bpe_explorer.recording.sentence import sentence_of
from bpe_explorer.server.cache import remember
from bpe_explorer.server.files import download
from bpe_explorer.server.limits import SHORT_TEXT_BYTES
from bpe_explorer.server.messages import finding, notice
from bpe_explorer.server.session import guarded
from bpe_explorer.stepper.excerpts import Excerpt, watch
from bpe_explorer.stepper.narration import against_greedy
from bpe_explorer.stepper.offline import offline_copy, what_it_lacks
from bpe_explorer.stepper.view import show_stepper
from bpe_explorer.tokens.wording import counted

TOY, SHORT_CORPUS = 400, 2000  # bytes
REAL_MODEL, OLDER_MODEL = "o200k_base", "gpt2"
TO_A_LONG_TEXT = "Now watch it learn from a long text"
LONGEST_CARRIED = 1000  # characters of the corpus that a real model is given

Buttons = dict[str, Callable[[], object]]


def show_training(space: Workspace) -> None:
    run, method = space.run(), space.scene.method.in_effect()
    on_choice = space.take_pair if method.algorithm == "bpe" else None
    view, watched = space.view(MergesView), _watched(space)
    show_stepper(
        run,
        view,
        "step",
        on_choice=on_choice,
        onward=_ways_onward(space, watched.text) if run.total else _ways_out(space),
        offers=_offers(space),
        plays_after=TO_A_LONG_TEXT,
        watched=watched,
        on_watch=partial(setattr, view, "watched"),
    )
    if unused := len(method.own_merges) - len(run.own_steps):
        notice(
            f"Left out: {counted(unused, 'merge')} of your own. At its step such a pair does not "
            "occur, or wins anyway, or training has stopped."
        )
    if run.own_steps:
        finding(against_greedy(run, run.total))
        show_chart_row(*charts_against_greedy(run, space.scene.corpus.name))
    if method.own_merges:
        st.button("Back to greedy BPE", on_click=guarded(space.drop_own_merges), size="small")


def _watched(space: Workspace) -> Excerpt:
    scene, run, typed = space.scene, space.run(), space.view(MergesView).watched
    if typed.strip():
        return _watch(run, typed)
    # A merge of the visitor's own must not swap the sentence that they are watching.
    greedy = train(scene.corpus, scene.settings, scene.method._replace(own_merges=()))
    return _watch(run, _sentence_of(scene.corpus, greedy))


_watch = remember(watch)


@remember
def _sentence_of(corpus: Corpus, run: Run) -> str:
    return sentence_of(corpus.text, run)


def _ways_onward(space: Workspace, sentence: str) -> Buttons:
    """Offer one main way on from the end of a run, and some others."""
    corpus, typed = space.scene.corpus, space.view(MergesView).watched
    # A toy is drawn whole, and its example has a new text that suits it.
    carried = typed or (None if corpus.example and corpus.size < TOY else sentence)
    encode = {"Encode a new word": partial(_go_to, space, "encode", carried)}
    compare, lesson = (partial(_go_to, space, page) for page in ("compare", "learn"))
    if space.scene.method.in_effect().start:
        return {"See what it gained": compare, **encode, "Take the lesson": lesson}
    main: Buttons
    if corpus.size < SHORT_CORPUS:
        main = {TO_A_LONG_TEXT: partial(space.use_example, "story"), **encode}
    else:
        main = {"See how GPT-4o cuts this sentence": partial(_ask_a_model, space, sentence)}
    return main | {"Compare tokenizers": compare, "Take the lesson": lesson}


def _ask_a_model(space: Workspace, text: str) -> None:
    with st.spinner("Downloading and opening GPT-4o's tokenizer…"):
        is_refused = isinstance(published.attempt(REAL_MODEL), str)
    _go_to(space, "encode", text, OLDER_MODEL if is_refused else REAL_MODEL)


def _ways_out(space: Workspace) -> Buttons:
    """Offer what to do with a corpus in which nothing was merged."""
    buttons: Buttons = {}
    if space.scene.method.in_effect().start:
        buttons["Start from bytes"] = partial(space.use_start, "")
    if space.scene.settings.max_merges and space.run().steps[0].leaders:
        buttons["Merge pairs that occur once"] = partial(space.change_settings, min_count=1)
    opening = space.scene.corpus.text[:LONGEST_CARRIED]
    buttons["See how a real model cuts it"] = partial(_ask_a_model, space, opening)
    return buttons | {"Try a longer text": partial(space.use_example, "story")}


def _offers(space: Workspace) -> Buttons:
    scene = space.scene
    is_from_bytes = scene.settings.base == "bytes" and not scene.method.in_effect().start
    if is_from_bytes and _is_mostly_multibyte(scene.corpus):
        return {"Start from characters": partial(space.change_settings, base="chars")}
    return {}


@remember
def _is_mostly_multibyte(corpus: Corpus) -> bool:
    return 2 * len(corpus.text.encode("ascii", errors="ignore")) < corpus.characters


def _go_to(space: Workspace, page: str, text: str | None = None, tokenizer: str = MINE) -> None:
    """Open another page on this run."""
    space.choose(tokenizer=tokenizer, text=text or space.scene.text)
    space.open_views({page: {}})
    st.switch_page(f"pages/{page}.py")


def offer_downloads(space: Workspace) -> None:
    """Offer the stepper as a file and the steps as a handout. The shell shows this under Share."""
    run, scene, view = space.run(), space.scene, space.view(MergesView)
    # On a large corpus the copy takes seconds, which someone who wants the link should not wait.
    if scene.corpus.size > SHORT_TEXT_BYTES and st.session_state.get("copied_run") != run.key:
        ask = partial(st.session_state.update, copied_run=run.key)
        st.button("Prepare an offline copy", on_click=ask)
    else:
        with st.spinner("Preparing the offline copy…"):
            copy = offline_copy(run, view.step, _watched(space), view.hide_answer)
        download("bpe-merges.html", copy, "Offline copy")
    if lacking := what_it_lacks(run, view.step):
        st.caption(lacking)
    if not (rows := handout.rows_of(run)):
        st.caption(handout.why_none(run))
        return
    picture = handout.to_svg(rows, f"{run.name} on {scene.corpus.name}")
    shown = "every merge" if len(rows) > run.total else f"the first {len(rows) - 1} merges"
    st.caption(f"For a handout, this figure has a row for {shown}.")
    st.container(height=150, width=380, border=False).image(picture, alt="The steps as a table")
    with st.container(horizontal=True, gap="xxsmall"):
        download("steps.svg", picture, "Picture", size="small")
        download("steps.md", handout.to_markdown(rows), "Markdown", size="small")
        download("steps.tex", handout.to_latex(rows), "LaTeX", size="small")
