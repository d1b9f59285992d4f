import gc
import json
import weakref

import pytest

import bpe
from bpe.formats import hub
from bpe_explorer.picker import hub_models, uploads
from bpe_explorer.picker.model_cache import ModelCache
from bpe_explorer.server import limits
from bpe_explorer.server.cache import size_of
from tests.app.reading import notices, payloads
from tests.support import TURTLE

SAVED = bpe.train(TURTLE).to_json().encode()


def test_the_model_cache_reads_once_and_lets_the_least_used_go():
    readings = []

    def get(model_cache, key):
        return model_cache.get(key, lambda: readings.append(key) or b"", lambda _: bpe.load(SAVED))

    model_cache = ModelCache(int(2.5 * size_of(get(ModelCache(10**9), "trial"))))
    held = {key: weakref.ref(get(model_cache, key).tokenizer) for key in "abac"}
    gc.collect()
    assert readings == ["trial", "a", "b", "c"]
    assert [key for key in held if held[key]()] == ["a", "c"]


@pytest.mark.slow
@pytest.mark.usefixtures("models")
def test_a_handle_keeps_no_model_alive(monkeypatch):
    monkeypatch.setattr(hub_models, "model_cache", ModelCache(1))
    chosen = hub_models.open_by_name("google-bert/BERT-base-uncased")
    model = weakref.ref(chosen.tokenizer.model)
    hub_models.open_by_name("t5-small").load()
    assert model() is None
    assert (chosen.label, chosen.tokenizer.encode("hello")) == ("BERT", [7592])


def test_a_failure_is_not_waited_for_again(monkeypatch):
    asked = []

    def refuse(name, *_):
        asked.append(name)
        raise hub.HubError("It is gated.")

    monkeypatch.setattr(hub, "download", refuse)
    assert [hub_models.attempt("some/model") for _ in range(2)] == ["It is gated."] * 2
    assert asked == ["some/model"]


def test_a_path_is_no_name():
    with pytest.raises(bpe.InputError, match="neither a path nor a web address"):
        hub_models.open_by_name("../tokenizer.json")


def test_an_upload_is_read_again_after_it_left_the_model_cache(monkeypatch):
    upload = uploads.store("turtle.json", SAVED, "gpt4")
    monkeypatch.setattr(uploads, "model_cache", ModelCache(1))
    assert uploads.uploaded(upload).tokenizer.encode("lowest") == [258, 115, 116]


def test_a_rank_file_takes_its_pattern():
    ranks = bpe.train(TURTLE).to_tiktoken().encode()
    opened = [uploads.uploaded(uploads.store("ranks", ranks, each)) for each in ("gpt2", ".")]
    assert [each.tokenizer.encode("low") for each in opened] == [[257], [108, 111, 119]]


def test_too_many_merges_are_refused_unread():
    file = json.loads(SAVED) | {"merges": [[]] * (limits.MERGES + 1)}
    with pytest.raises(bpe.InputError, match="50,001 merges"):
        uploads.store("large.json", json.dumps(file).encode(), "gpt4")


def test_a_file_that_would_fill_the_memory_is_refused_unread():
    with pytest.raises(bpe.InputError, match="about 468 MB of memory"):
        uploads.store("huge.json", b"0," * 2_000_000, "gpt4")


@pytest.mark.slow
def test_a_link_to_an_upload_says_what_it_lacks(open_page):
    app = open_page("encode", tokenizer="uploaded")
    assert "Open its file again" in notices(app)
    assert payloads(app, "playground")[0]["tokens"]
