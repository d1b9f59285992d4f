"""Two to four tokenizers on one text."""

import streamlit as st

from bpe.errors import InputError
from bpe_explorer.corpus.page_views import EncodeView
from bpe_explorer.corpus.scene import MINE, as_listed, names_in
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.encode.aligned import Side, shown_characters, side, side_by_side
from bpe_explorer.encode.encoding import encoded
from bpe_explorer.encode.grids import Aligned
from bpe_explorer.encode.stage_list import typed_specials
from bpe_explorer.encode.view.playground import Shown
from bpe_explorer.picker.handle import mine
from bpe_explorer.picker.names import usual_name
from bpe_explorer.picker.view.models import bind_names, offered_names, open_all, option_titles
from bpe_explorer.server.messages import notice
from bpe_explorer.server.widgets import bind_widget

MOST_OTHERS = 3
USUAL = ("gpt2", "bert-base-uncased", "t5-small")  # one of each algorithm


def choose_sides(space: Workspace, shown: Shown) -> Aligned:
    view, (chosen, encoding, token, _) = space.view(EncodeView), shown
    linked = map(usual_name, names_in(view.beside))
    wanted = dict.fromkeys(linked if view.beside else USUAL)
    names = [name for name in wanted if name != chosen.name][:MOST_OTHERS]
    options = dict.fromkeys([MINE, *offered_names(*names)])

    def use(names: list[str]) -> None:
        view.beside = as_listed(names)

    def use_specials(is_on: bool) -> None:
        view.encode_otherwise(specials="tokens" if is_on else "text")

    label = f"Choose up to {MOST_OTHERS} other tokenizers"
    st.multiselect(
        label,
        [name for name in options if name != chosen.name],
        format_func=option_titles(),
        max_selections=MOST_OTHERS,
        placeholder=label,
        label_visibility="collapsed",
        **bind_names("beside", names, use),
    )
    characters = shown_characters(encoding, token)
    sides: list[Side] = []
    with st.container():
        others = {each.name: each for each in open_all(name for name in names if name != MINE)}
        if MINE in names and not space.scene.missing_corpus:
            others[MINE] = mine(space.run())
        if not typed_specials(encoding.text, chosen.tokenizer) and any(
            typed_specials(encoding.text, each.tokenizer) for each in others.values()
        ):  # otherwise the switch is above, beside the tokens
            switch = bind_widget("specials", encoding.special_tokens, use_specials)
            st.toggle("Read a special token in the text as one token", **switch)
        for each in (chosen, *(others[name] for name in names if name in others)):
            try:
                with st.spinner(f"Encoding with tokenizer {len(sides) + 1} of {len(names) + 1}…"):
                    its = encoded(each, encoding.text, encoding.special_tokens)
            except InputError as error:
                notice(f"{each.label}: {error}")
            else:
                sides.append(side(each, its, characters))
    return side_by_side(encoding.text, characters, sides)
