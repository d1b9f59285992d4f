"""Browse the vocabulary."""

from bpe_explorer.picker.names import MINE
from bpe_explorer.picker.view.choosing import pick_tokenizer
from bpe_explorer.shell.view import enter_page, masthead
from bpe_explorer.vocabulary.view import show_vocabulary
from bpe_explorer.vocabulary.wall import COUNTED_VIEWS

space = enter_page()
uses_corpus = space.scene.tokenizer == MINE or space.scene.listing in COUNTED_VIEWS
masthead(space, "What did this tokenizer learn?", uses_corpus=uses_corpus)
show_vocabulary(space.scene, pick_tokenizer(space), space.scene.corpus if uses_corpus else None)
