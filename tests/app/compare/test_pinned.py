from dataclasses import fields, replace

from msgspec import json

from bpe.app.compare.choices import CompareChoices, Pin
from bpe.app.compare.pinned import differences, families, only_in, token_texts
from bpe.app.corpus.corpus import Corpus
from bpe.app.corpus.links import Scene
from bpe.app.corpus.method import Method
from bpe.app.corpus.runs import train_shared
from bpe.app.picker.lineup import Entrant
from bpe.settings import Settings


def test_the_default_split_spends_tokens_on_punctuation_and_gpt2s_does_not():
    corpus = Corpus(" Ada Ada, Ada." * 3)
    spaced, patterned = (
        Entrant.from_run(train_shared(corpus, Settings(split=split)), corpus)
        for split in ("space", "gpt2")
    )
    before, after, label = token_texts(spaced), token_texts(patterned), spaced.lexicon.label
    assert list(map(label, only_in(before, after))) == ["␣Ada,", "␣Ada."]
    assert only_in(after, before) == []
    assert [list(map(label, each)) for each in families(before)] == [["␣Ada", "␣Ada,", "␣Ada."]]
    assert families(after) == []


def test_every_setting_that_differs_is_named():
    other = Settings("chars", "words", "_", True, True, "greatest", 1, 5, r"\S+", ("<s>",), True)
    assert len(differences(other, Settings())) == len(fields(Settings))
    assert differences(Settings(), replace(Settings(), lowercase=True)) == ["no lowercasing"]


def test_a_pin_survives_the_browsers_storage_and_keeps_own_merges_to_their_corpus():
    scene = Scene(method=Method(own_merges=((0, (111, 119)),)))
    choices = CompareChoices(pin=Pin.of(scene))
    pin = json.decode(json.encode(choices), type=CompareChoices).pin
    assert pin == choices.pin
    assert pin.method_on(scene.corpus) == scene.method
    assert pin.method_on(Corpus("other")) == Method()
