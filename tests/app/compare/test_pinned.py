from dataclasses import fields, replace

from bpe.settings import Settings
from bpe_explorer.compare.pinned import differences, families, only_in, token_texts
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.method import Method, Pin
from bpe_explorer.corpus.page_views import CompareView
from bpe_explorer.corpus.scene import Scene
from bpe_explorer.corpus.training import train
from bpe_explorer.corpus.workspace import Workspace
from bpe_explorer.picker.handle import Handle


def test_the_default_split_spends_tokens_on_punctuation_and_gpt2s_does_not():
    corpus = Corpus(" Ada Ada, Ada." * 3)
    spaced, patterned = (
        Handle.from_run(train(corpus, Settings(split=split))) for split in ("space", "gpt2")
    )
    before, after, label = token_texts(spaced), token_texts(patterned), spaced.notation.label
    assert list(map(label, only_in(before, after))) == ["␣Ada,", "␣Ada."]
    assert only_in(after, before) == []
    assert [list(map(label, each)) for each in families(before)] == [["␣Ada", "␣Ada,", "␣Ada."]]
    assert families(after) == []


def test_every_setting_that_differs_is_named():
    other = Settings("chars", "words", "_", True, True, "greatest", 1, 5, r"\S+", ("<s>",), True)
    assert len(differences(other, Settings())) == len(fields(Settings))
    assert differences(Settings(), replace(Settings(), lowercase=True)) == ["no lowercasing"]


def test_a_pin_survives_a_link_and_keeps_own_merges_to_their_corpus():
    pin = Pin(Settings(end_of_word="&", split="words"), Method(own_merges=((0, (111, 119)),)))
    space = Workspace(links.to_parameters(Scene(), CompareView(pin=pin)), "compare")
    assert space.view(CompareView).pin == pin
    space.use_corpus(Corpus("other"))
    assert space.view(CompareView).pin == (pin.settings, Method())
