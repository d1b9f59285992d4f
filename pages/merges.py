"""Step through training."""

from bpe.ui.components import show_stepper
from bpe.ui.shell import enter_page, stop_if_empty

space = enter_page()
stop_if_empty(space)
show_stepper(space.run(), space.view, "step")
