"""Which tokenizer, and what size?"""

from bpe_explorer.compare.view.parts import show_comparison
from bpe_explorer.compare.view.texts import left_out_of_links
from bpe_explorer.shell.view import enter_page, has_tokens, masthead

space = enter_page()
masthead(
    space, "Which tokenizer, and what size?", uses_corpus=True, left_out=left_out_of_links(space)
)
if has_tokens(space):
    show_comparison(space)
