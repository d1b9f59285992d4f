"""Step through training."""

from bpe_explorer.merges.view import offer_downloads, show_training
from bpe_explorer.shell.view import enter_page, has_tokens, home_masthead

space = enter_page()
home_masthead(space, offer_downloads)
if has_tokens(space):
    show_training(space)
