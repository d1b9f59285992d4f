"""Which tokenizer Encode and Vocabulary use, and taking it away as a file."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bpe.app.corpus.view.settings import summary
from bpe.app.corpus.workspace import Workspace
from bpe.app.picker.merges_csv import merges_csv
from bpe.app.picker.trained import Chosen
from bpe.app.picker.view.published import our_gpt2
from bpe.app.server import limits
from bpe.app.server.cache import digest
from bpe.app.server.files import download, take_upload
from bpe.app.server.messages import notice, quiet
from bpe.app.server.widgets import showing
from bpe.app.stepper.notation import Lexicon
from bpe.app.stepper.wording import counted
from bpe.formats.export import export_obstacle, huggingface_file
from bpe.formats.saved import load
from bpe.text import read_text

_NAMES = {"mine": "My tokenizer", "gpt2": "GPT-2", "uploaded": "Uploaded"}
_NOT_OURS = "GPT-2 has byte ids of its own and no counts, so our format cannot hold it."

LOAD_OURS = """\
import bpe

with open("bpe-tokenizer.json") as file:
    tokenizer = bpe.load(file.read())
ids = tokenizer.encode("lowest")"""

LOAD_HUGGING_FACE = """\
from tokenizers import Tokenizer

tokenizer = Tokenizer.from_file("tokenizer.json")
ids = tokenizer.encode("lowest").ids"""

# tiktoken's own loader caches by file name, and would serve an earlier download.
LOAD_TIKTOKEN = """\
import base64
import tiktoken

with open("bpe.tiktoken") as file:
    lines = map(str.split, file)
    ranks = {{base64.b64decode(token): int(rank) for token, rank in lines}}
pattern = {pattern!r}
tokenizer = tiktoken.Encoding("bpe", pat_str=pattern, mergeable_ranks=ranks, special_tokens={{}})
ids = tokenizer.encode("lowest")"""


def pick_tokenizer(space: Workspace, page: str) -> Chosen:
    scene = space.scene
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    row.segmented_control(
        "Tokenizer",
        [name for name in _NAMES if name != "uploaded" or "uploaded" in st.session_state],
        format_func=_NAMES.__getitem__,
        required=True,
        label_visibility="collapsed",
        **showing(f"{page}_tokenizer", scene.tokenizer, lambda name: _switch(space, name)),
    )
    saving = row.popover("Save and export")
    with row.popover("Open a saved tokenizer"):
        take_upload(
            "A bpe-tokenizer.json that was saved here",
            "tokenizer_file",
            lambda _, data: _open(space, data),
        )
    with row:
        chosen = _chosen(space)
    with saving:
        _downloads(chosen)
    return chosen


def _switch(space: Workspace, name: str) -> None:
    scene = space.scene
    scene.tokenizer, scene.first_merges, scene.encoding_step = name, None, 0


def _open(space: Workspace, data: bytes) -> None:
    saved = read_text(data)
    tokenizer = load(saved)
    limits.check_tokenizer(tokenizer)
    st.session_state["uploaded"] = Chosen(digest(saved), tokenizer, Lexicon(tokenizer))
    _switch(space, "uploaded")


def _chosen(space: Workspace) -> Chosen:
    uploaded: Chosen | None = st.session_state.get("uploaded")
    if space.scene.tokenizer == "uploaded" and uploaded:
        tokenizer = uploaded.tokenizer
        quiet(f"{counted(len(tokenizer.merges), 'merge')} · {summary(tokenizer.settings)}")
        return uploaded
    if space.scene.tokenizer == "gpt2":
        if published := our_gpt2():
            quiet(
                "GPT-2's files write a space as Ġ, so our ␣the is their Ġthe. "
                "Here <|endoftext|> is plain text, not a special token."
            )
            return published
        quiet("Showing your own tokenizer instead.")
    run = space.greedy_run()
    return Chosen(run.key, run.walk.tokenizer, run.walk.lexicon)


def _downloads(chosen: Chosen) -> None:
    tokenizer = chosen.tokenizer
    ours, hugging_face, tiktoken, table = st.tabs(
        ["Save", "Hugging Face", "tiktoken", "CSV"], width=620
    )
    with ours:
        refusal = _NOT_OURS if chosen.key == "gpt2" else None
        _file("bpe-tokenizer.json", tokenizer.to_json, LOAD_OURS, refusal)
    obstacle = export_obstacle(tokenizer.settings)
    with hugging_face:
        _file("tokenizer.json", partial(huggingface_file, tokenizer), LOAD_HUGGING_FACE, obstacle)
    with tiktoken:
        snippet = LOAD_TIKTOKEN.format(pattern=tokenizer.pattern)
        _file("bpe.tiktoken", tokenizer.to_tiktoken, snippet, obstacle)
    with table:
        download("merges.csv", lambda: merges_csv(tokenizer.merges, chosen.lexicon))
        st.caption("A token that a spreadsheet would take for a formula or a number starts with '.")


def _file(name: str, content: Callable[[], str | bytes], snippet: str, refusal: str | None) -> None:
    if refusal:
        notice(refusal)
    else:
        download(name, content)
        st.code(snippet)
