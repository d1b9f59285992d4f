import gc
import json
import os
import shutil
import weakref
from hashlib import sha256

import pytest

import bpe
from bpe.formats import hub, ranks
from bpe_explorer.picker import published, uploads
from bpe_explorer.picker.names import label_of, usual_name
from bpe_explorer.picker.view import models as models_view
from bpe_explorer.picker.view.models import Opened
from bpe_explorer.server import cache, limits, opening
from bpe_explorer.server.published import OFFERS
from tests.app.reading import charts, notices, payloads
from tests.support import TURTLE, spell_all

SAVED = bpe.train(TURTLE).to_json().encode()


@pytest.mark.slow
@pytest.mark.usefixtures("models")
def test_a_handle_keeps_no_model_alive():
    chosen = published.open_by_name("google-bert/BERT-base-uncased")
    model = weakref.ref(chosen.tokenizer.model)
    cache.models.clear()
    gc.collect()
    assert model() is None
    assert (chosen.label, chosen.tokenizer.encode("hello")) == ("BERT", [7592])


def test_a_text_that_an_uploads_own_pattern_has_no_memory_for_is_refused(monkeypatch):
    file = bpe.train(TURTLE, pattern=r"\S{1,2}|\s").to_huggingface().encode()
    tokenizer = uploads.uploaded(uploads.store("tokenizer.json", file)).tokenizer
    monkeypatch.setattr(opening, "LARGEST_MODEL_BYTES", 10 * limits.MB)
    with pytest.raises(bpe.InputError, match="its own way to split a text"):
        tokenizer.encode("low " * 60_000)


def test_a_failure_is_not_waited_for_again(monkeypatch):
    asked = []

    def refuse(repository, _filename):
        asked.append(repository.name)
        raise hub.HubError("It is gated.")

    monkeypatch.setattr(hub.Repository, "download", refuse)
    assert [published.attempt("some/model") for _ in range(2)] == ["It is gated."] * 2
    assert asked == ["some/model"]


def test_each_label_in_the_list_names_its_model():
    for name, offer in OFFERS.items():
        assert usual_name(offer.label) == usual_name(offer.label.upper()) == name


def test_a_path_is_no_name():
    with pytest.raises(bpe.InputError, match="neither a path nor a web address"):
        published.open_by_name("../tokenizer.json")


def test_an_upload_is_read_again_after_it_left_the_cache():
    upload = uploads.store("turtle.json", SAVED)
    cache.models.clear()
    assert uploads.uploaded(upload).tokenizer.encode("lowest") == [258, 115, 116]


@pytest.mark.slow
def test_a_novel_passes_under_an_unknown_pattern_and_only_too_many_words_do_not():
    known = bpe.train(TURTLE, split="gpt4")
    file = json.loads(known.to_huggingface())
    file["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"] += "(?:)"
    unknown = uploads.uploaded(uploads.store("own.json", json.dumps(file).encode())).tokenizer
    novel = "the slowest " * 50_000
    assert unknown.encode(novel) == known.encode(novel)
    with pytest.raises(bpe.InputError, match="about 480 MB of memory"):
        unknown.encode("1 " * 500_000)


RANKS = bpe.train(TURTLE).to_tiktoken().encode()


@pytest.mark.slow
def test_an_unknown_rank_file_shows_no_tokens_until_its_pattern_is_chosen(open_page):
    app = open_page("encode", tokenizer="uploaded", text="low")
    app.session_state["session"].stored_states["Opened"] = Opened(
        upload=uploads.store("ranks", RANKS)
    )
    assert "does not hold its pattern" in notices(app.run())
    assert not payloads(app, "playground")
    app.selectbox[-1].set_value("space").run()
    assert payloads(app, "playground")[0]["tokens"]["allIds"] == "[257]"


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (RANKS + b"oops", "line 261 is not"),
        (RANKS + b"YWI= 3", "repeats"),
        (RANKS[:700].rpartition(b"\n")[0], "lacks the byte"),
        (RANKS[:14], "lacks the byte"),
    ],
    ids=["line", "repeat", "half", "two lines"],
)
def test_a_broken_rank_file_is_refused_before_it_is_kept(broken, cause):
    with pytest.raises(bpe.InputError, match=cause):
        uploads.store("ranks", broken)
    assert not opening.folder_for(cache.digest(broken)).exists()


def test_a_well_known_rank_file_is_recognized_however_it_was_saved(monkeypatch):
    monkeypatch.setitem(ranks.KNOWN, sha256(RANKS).hexdigest()[:16], ranks.Known("Toy", "."))
    upload = uploads.store("ranks", RANKS.decode().replace("\n", "\r\n").encode("utf-16"))
    assert upload.recognized_as == "Toy"
    assert uploads.uploaded(upload).tokenizer.encode("low") == [108, 111, 119]


def test_files_on_disk_are_bounded_and_the_least_used_go(monkeypatch):
    monkeypatch.setattr(opening, "DISK_BYTES", 2.5 * len(SAVED))
    for earlier in opening.folder_for("any").parent.iterdir():
        shutil.rmtree(earlier)
    stored = []
    for number in range(3):
        stored.append(opening.folder_for(uploads.store("file", SAVED + b" " * number).digest))
        os.utime(stored[-1], (number, number))
    assert [folder.exists() for folder in stored[::2]] == [False, True]


def test_too_many_merges_are_refused_unread():
    file = json.loads(SAVED) | {"merges": [[]] * (limits.MERGES + 1)}
    with pytest.raises(bpe.InputError, match="50,001 merges"):
        uploads.store("large.json", json.dumps(file).encode())


def test_a_file_that_would_fill_the_memory_is_refused_unread():
    with pytest.raises(bpe.InputError, match="about 468 MB of memory"):
        uploads.store("huge.json", b"0," * 2_000_000)


@pytest.mark.slow
def test_a_link_to_an_upload_says_what_it_lacks(open_page):
    app = open_page("encode", tokenizer="uploaded")
    assert "Open its file again" in notices(app)
    assert payloads(app, "playground")[0]["tokens"]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["encode", "vocabulary", "compare", "languages"])
def test_an_openai_encoding_works_on_every_page_and_is_never_fetched_unasked(
    open_page, monkeypatch, page
):
    asked, spellings = [], spell_all(bpe.train(TURTLE))
    found = {spelling: rank for rank, spelling in enumerate(spellings)}
    reader = "tiktoken_ext.openai_public.load_tiktoken_bpe"
    monkeypatch.setattr(reader, lambda url, **_: asked.append(url) or found)
    cache.models.clear()
    open_page(page)
    assert not asked
    app = open_page(page, tokenizer="o200k_base", view="steps", first_merges="3", text="lower")
    assert (len(asked), notices(app)) == (1, "")
    cache.models.clear()


@pytest.mark.usefixtures("models")
def test_models_that_cannot_fit_together_are_refused_by_name(open_page, monkeypatch):
    weights = {name: published.open_by_name(name).weight() for name in ("gpt2", "t5-small")}
    monkeypatch.setattr(models_view, "MODEL_BYTES", sum(weights.values()) - 1)
    larger, smaller = (label_of(name) for name in sorted(weights, key=weights.get, reverse=True))
    app = open_page("compare", compared="gpt2,t5-small")
    assert f"leaves out {larger}." in notices(app)
    drawn = charts(app)["Token count"].to_csv()
    assert (smaller in drawn, larger in drawn) == (True, False)
