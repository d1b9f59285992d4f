"""Taking a tokenizer away as a file."""

from collections.abc import Callable
from functools import partial

from bpe.app.picker.chosen import Chosen, merges_of
from bpe.app.picker.exports import Export, formats_of
from bpe.app.server.files import download
from bpe.app.server.messages import notice, quiet
from bpe.app.server.widgets import copyable, lazy_tabs
from bpe.app.stepper.wording import counted
from bpe.errors import InputError

WIDTH = 620


def saving_form(chosen: Chosen) -> None:
    formats = formats_of(chosen)
    tabs = {title: partial(_offer, describe, chosen) for title, describe in formats.items()}
    lazy_tabs(tabs, "saving_tab", WIDTH)


def _offer(describe: Callable[[Chosen], Export], chosen: Chosen) -> None:
    try:
        export = describe(chosen)
    except InputError as error:
        notice(str(error))
        return
    download(export.filename, export.content)
    if chosen.whole:
        merges = counted(len(merges_of(chosen.tokenizer)), "merge")
        quiet(f"The file has {merges}, as set in Merges to use.")
    if export.note:
        quiet(export.note)
    if export.snippet:
        copyable(export.snippet, "python")
