"""Pictures of tokens on a page."""

from msgspec import Raw

from bpe_explorer.server.bundles import Bundle
from bpe_explorer.server.components import mount
from bpe_explorer.tokens.bundles import FIGURES
from bpe_explorer.tokens.figures import Figure


def show_figures(*figures: Figure | bytes, key: str, bundle: Bundle = FIGURES) -> None:
    """Draw pictures of tokens. Bytes are a `packed` figure."""
    mount(bundle, [Raw(each) if isinstance(each, bytes) else each for each in figures], key)
