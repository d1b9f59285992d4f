"""Encode a text, and see why it is split like that."""

from functools import partial

from bpe_explorer.corpus.links import LEFT_OUT
from bpe_explorer.corpus.scene import names_in
from bpe_explorer.encode.view.explanations import show_explanation
from bpe_explorer.encode.view.playground import merges_to_use, refused_text, show_playground
from bpe_explorer.picker.names import MINE
from bpe_explorer.picker.view.choosing import pick_tokenizer
from bpe_explorer.shell.view import enter_page, masthead

space = enter_page()
shown = [
    space.scene.tokenizer,
    *names_in(space.scene.beside if space.scene.view == "beside" else ""),
]
left_out = refused_text() or ("the ids to decode" if space.scene.ids == LEFT_OUT else "")
masthead(space, "Why is this text split like that?", uses_corpus=MINE in shown, left_out=left_out)
chosen = pick_tokenizer(space, partial(merges_to_use, space.scene))
show_explanation(space, chosen, show_playground(space.scene, chosen))
