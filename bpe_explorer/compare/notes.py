"""What a reader needs beside the charts, so as not to draw the wrong lesson from them."""

from collections.abc import Mapping

from bpe_explorer.charts.chart import LOSES_TEXT
from bpe_explorer.compare.texts import Texts
from bpe_explorer.corpus.method import settings_for
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.picker.loss import Loss
from bpe_explorer.recording.run import ALGORITHM_NAMES


def loss_note(losses: Mapping[str, Loss]) -> str:
    """Say what each tokenizer with a hollow mark loses."""
    return " ".join(
        f"{LOSES_TEXT} {name} loses text{' that it was not trained on' * loss.is_elsewhere}: "
        f"{loss._replace(is_elsewhere=False)}."
        for name, loss in losses.items()
        if loss.is_serious
    )


def caveats(scene: Scene, texts: Texts, has_bpe: bool) -> str:
    """Say what sets the figures apart from the expected ones."""
    settings, algorithm = scene.method.used(scene.settings), scene.method.algorithm
    sentences = [texts.note]
    if has_bpe and scene.method.in_effect().start:
        sentences.append("What is called BPE here is trained from bytes, on the corpus alone.")
    if settings_for(algorithm, settings) != settings_for(algorithm, scene.bpe_settings):
        name = ALGORITHM_NAMES[algorithm]
        sentences.append(f"BPE and {name} each have their own default settings, as on Merges.")
    return " ".join(filter(None, sentences))
