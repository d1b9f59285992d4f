"""Browse the vocabulary."""

from bpe_explorer.corpus.page_views import VocabularyView
from bpe_explorer.corpus.scene import MINE
from bpe_explorer.picker.view.choosing import pick_tokenizer
from bpe_explorer.shell.view import enter_page, masthead
from bpe_explorer.vocabulary.view import show_vocabulary
from bpe_explorer.vocabulary.wall import COUNTED_VIEWS

space = enter_page()
view = space.view(VocabularyView)
uses_corpus = space.scene.tokenizer == MINE or view.listing in COUNTED_VIEWS
masthead(space, "What did this tokenizer learn?", uses_corpus=uses_corpus)
show_vocabulary(view, pick_tokenizer(space), space.scene.corpus if uses_corpus else None)
