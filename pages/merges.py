"""Step through training."""

from bpe.app.merges.view import show_training
from bpe.app.shell.view import enter_page, stop_if_empty

space = enter_page()
stop_if_empty(space)
show_training(space)
