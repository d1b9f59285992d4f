"""A tokenizer before and after its extension."""

from bpe_explorer.compare.texts import Texts, hold_out
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import sample_text
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.gain import before_extension, gain_caveats, gain_verdict
from bpe_explorer.picker.view.compared import trained_handle
from bpe_explorer.server.cache import remember
from bpe_explorer.server.messages import finding


def show_gain(space: Workspace, texts: Texts) -> str:
    """Say what the extension saves, and return the small print that goes under the charts."""
    method, settings = space.scene.method, space.scene.bpe_settings
    training, unseen, is_held_out = _unseen(texts)
    before = before_extension(method.start, training, settings)
    after = trained_handle(space, training, settings, method.in_effect())
    english = Corpus(sample_text("languages/passage/english.txt").strip())
    finding(*gain_verdict(before, after, unseen, english, space.view(CompareView).d_model))
    aside = (
        "To measure the gain, the extension is trained again without the last fifth of the "
        "corpus, so it may have fewer new tokens than in the charts. "
    )
    return aside * is_held_out + gain_caveats(method.start, before)


@remember
def _unseen(texts: Texts) -> tuple[Corpus, Corpus, bool]:
    """Return a text to train on, one that is not in it, and whether the corpus was cut for that."""
    if texts.measured.text not in texts.training.text:
        return texts.training, Corpus(texts.measured.text, "the unseen text"), False
    training, held_out = hold_out(texts.training)
    return training, Corpus(held_out.text, "the held-out text"), True
