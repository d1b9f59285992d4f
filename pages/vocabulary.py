"""Browse the vocabulary."""

from bpe.app.picker.names import MINE
from bpe.app.picker.view.choosing import pick_tokenizer
from bpe.app.server.session import kept
from bpe.app.shell.view import enter_page, masthead
from bpe.app.vocabulary.view import Browsing, show_vocabulary
from bpe.app.vocabulary.wall import COUNTED_VIEWS

space, browsing = enter_page(), kept(Browsing)
uses_corpus = space.scene.tokenizer == MINE or browsing.view in COUNTED_VIEWS
masthead(space, "What did this tokenizer learn?", uses_corpus=uses_corpus)
show_vocabulary(browsing, pick_tokenizer(space), space.scene.corpus if uses_corpus else None)
