"""Browse the vocabulary."""

from bpe_explorer.picker.names import MINE
from bpe_explorer.picker.view.choosing import pick_tokenizer
from bpe_explorer.server.session import kept
from bpe_explorer.shell.view import enter_page, masthead
from bpe_explorer.vocabulary.view import Browsing, show_vocabulary
from bpe_explorer.vocabulary.wall import COUNTED_VIEWS

space, browsing = enter_page(), kept(Browsing)
uses_corpus = space.scene.tokenizer == MINE or browsing.view in COUNTED_VIEWS
masthead(space, "What did this tokenizer learn?", uses_corpus=uses_corpus)
show_vocabulary(browsing, pick_tokenizer(space), space.scene.corpus if uses_corpus else None)
