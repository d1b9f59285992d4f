"""The table of languages, to edit."""

from typing import Any

import streamlit as st

from bpe_explorer.charts.chart import table_of
from bpe_explorer.languages.texts import Language, ParallelTexts
from bpe_explorer.server.session import guarded, session

TITLES = {"name": "Language", "passage": "Passage", "training": "Training text (optional)"}


def edit_texts(texts: ParallelTexts) -> None:
    # The editor reports changes to the rows that it began with, so those stay while it does.
    state, renewals = st.session_state, session().renewals
    began, changes = state.get("languages_began"), state.get(f"languages{renewals['languages']}")
    if began is None or changes is None or _changed(began, changes) != texts.rows:
        began = state["languages_began"] = texts.rows
        renewals["languages"] += 1
    key = f"languages{renewals['languages']}"
    st.markdown(
        "Double-click a cell to edit it, or click under the last row to add a language. Each "
        "passage should say the same as the English one. The training text is for **Training mix**."
    )
    st.data_editor(
        table_of(row._asdict() for row in began),
        column_config={
            field: st.column_config.TextColumn(title, width=110 if field == "name" else "large")
            for field, title in TITLES.items()
        },
        num_rows="dynamic",
        hide_index=True,
        height="content",
        placeholder="",
        key=key,
        on_change=guarded(lambda: texts.use_rows(_changed(began, state[key]))),
    )
    if texts.edited:
        st.button("Back to the built-in texts", on_click=setattr, args=(texts, "edited", None))


def _changed(rows: list[Language], changes: dict[str, Any]) -> list[Language]:
    def with_cells(row: Language, cells: dict[str, str | None]) -> Language:
        return row._replace(**{field: cells[field] or "" for field in TITLES if field in cells})

    kept = [
        with_cells(row, changes["edited_rows"].get(number, {}))
        for number, row in enumerate(rows)
        if number not in changes["deleted_rows"]
    ]
    return kept + [with_cells(Language(), cells) for cells in changes["added_rows"]]
