"""The boxes that read an answer, and the table of what was read."""

from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.answers.ids import ids_in, read_ids
from bpe_explorer.answers.reading import Answer, Entry, Reading
from bpe_explorer.server import limits
from bpe_explorer.server.cache import digest, remember
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import bind_widget
from bpe_explorer.tokens.wording import counted

LISTED_SKIPS = 30
VISIBLE_ROWS = 7
ROW_HEIGHT = 32  # pixels
STEP, LINE, WRITTEN = "Step", "Line", "As written"


def bind_text(answer: Answer, name: str) -> dict[str, Any]:
    """Return arguments for the box that holds an answer's text."""
    return bind_widget(name, answer.text, answer.write)


def show_reading(answer: Answer, reading: Reading, name: str, step: int | None = None) -> None:
    """Draw what was skipped, and a table of what was read, whose edits go to `answer`.

    With a `step`, counted from 0, the rows are numbered and the table scrolls to that one.
    """
    import pandas as pd  # tens of megabytes, which a server spares until a table is shown

    text_key = f"{name}_table_{digest(answer.text + str(answer.version))}"
    # The editor reports changes to the rows that it started with, so those stay as they were.
    if text_key not in st.session_state or f"{name}_rows" not in st.session_state:
        st.session_state[f"{name}_rows"] = answer.rows(reading)
    rows: list[Entry] = st.session_state[f"{name}_rows"]
    columns, blank = reading.columns, ("",) * len(reading.columns)
    table = pd.DataFrame(
        [
            (str(number), str(row.line or ""), *(row.cells or blank), row.written)
            for number, row in enumerate(rows, start=1)
        ],
        columns=[STEP, LINE, *columns, WRITTEN],
        dtype=str,
    )

    def edited() -> None:
        if changes := st.session_state.get(text_key):
            answer.edit(rows, columns, **changes)

    shown = [column for at, column in enumerate(columns) if at < 2 or any(table[column])]
    _show_skipped(reading)
    st.data_editor(
        table,
        key=text_key,
        on_change=edited,
        num_rows="dynamic",
        hide_index=True,
        disabled=[STEP, LINE, WRITTEN],
        column_order=[LINE if step is None else STEP, *shown, WRITTEN],
        column_config=dict.fromkeys((STEP, LINE), st.column_config.TextColumn(width=48)),
        row_height=ROW_HEIGHT,
        height=ROW_HEIGHT * (min(len(rows), VISIBLE_ROWS) + 1) + 38,
    )
    if step:  # for ../server/web/controls.js
        st.html(f'<i data-scroll-table="{ROW_HEIGHT * max(0, step - 2)} {text_key}"></i>')


def _show_skipped(reading: Reading) -> None:
    if skipped := reading.skipped:
        items = [
            f"<li>Line {each.line:,}, {each.problem}: <code>{escape(each.written)}</code></li>"
            for each in skipped[:LISTED_SKIPS]
        ]
        if len(skipped) > LISTED_SKIPS:
            items.append(f"<li>and {len(skipped) - LISTED_SKIPS:,} more</li>")
        st.html(f'<div class="bpe-quiet bpe-skipped">Skipped:<ul>{"".join(items)}</ul></div>')


def ids_box(typed: Answer, placeholder: str, vocab_size: int) -> list[int] | None:
    """Draw the box for ids. Return None if it is blank, and an empty list if it is not read."""
    st.text_area("Ids to decode", height=68, placeholder=placeholder, **bind_text(typed, "ids"))
    if not typed.text.strip():
        return None
    reading, ids = None, []
    with st.container():
        try:
            reading = read_shared(read_ids, typed.text, vocab_size)
            ids = ids_in(typed.rows(reading))
        except InputError as error:
            notice(str(error))
    if reading:
        skipped = f", {len(reading.skipped):,} skipped" if reading.skipped else ""
        label = f"What was read: {counted(len(reading.rows), 'row')}{skipped}"
        with st.expander(label, expanded=not ids or bool(skipped) or typed.edited is not None):
            show_reading(typed, reading, "ids")
    return ids


@remember
def read_shared(reader: Callable[..., Reading], text: str, *more: object) -> Reading:
    limits.check_trial_text(text)
    return reader(text, *more)
