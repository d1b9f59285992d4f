import json
import runpy
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

import bpe
from bpe_explorer.picker import uploads
from bpe_explorer.picker.exports import formats_of
from bpe_explorer.picker.published import open_by_name
from tests.app.encode.reading import handle
from tests.support import TURTLE

SETTINGS = bpe.Settings(split="gpt2", special_tokens=("<s>",))
OURS = bpe.train(TURTLE, SETTINGS)
ALL = ["This app", "tiktoken", "Hugging Face", "transformers", "CSV"]


@pytest.fixture
def ids_from_each_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def ids(chosen):
        for describe in formats_of(chosen).values():
            filename, content, snippet, _ = describe(chosen)
            data = content
            Path(filename).write_bytes(data.encode() if isinstance(data, str) else data)
            if filename.endswith(".zip"):
                shutil.unpack_archive(filename)
            if snippet:
                Path("snippet.py").write_text(snippet, encoding="utf-8")
                yield runpy.run_path("snippet.py")["ids"]

    return lambda chosen: list(ids(chosen))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "titles"),
    [
        (lambda: handle(OURS), ALL),
        (lambda: handle(OURS).first(2), ALL),
        (lambda: handle(bpe.train_wordpiece(TURTLE)), ["This app", *ALL[2:]]),
        (lambda: handle(bpe.train_unigram(TURTLE, vocab_size=260)), ["This app", *ALL[2:4]]),
        (lambda: handle(bpe.from_tiktoken(OURS.to_tiktoken(), "gpt2")).first(2), ALL[1:]),
    ],
)
def test_each_file_gives_the_ids_on_screen_by_its_snippet(make, titles, ids_from_each_file):
    chosen = make()
    assert list(formats_of(chosen)) == titles
    files = len(set(titles) - {"CSV"})
    assert ids_from_each_file(chosen) == [chosen.tokenizer.encode("lowest")] * files


@pytest.mark.parametrize("title", ["This app", "Hugging Face", "transformers"])
def test_a_saved_file_opens_again_in_the_app(title):
    filename, content, *_ = formats_of(chosen := handle(OURS))[title](chosen)
    upload = uploads.store(filename, content.encode() if isinstance(content, str) else content)
    assert uploads.uploaded(upload).tokenizer.encode(TURTLE) == OURS.encode(TURTLE)


@pytest.mark.slow
@pytest.mark.usefixtures("models")
def test_the_download_has_the_models_configuration_or_says_that_it_is_unknown():
    def folder(chosen):
        _, content, _, note = formats_of(chosen)["transformers"](chosen)
        return json.loads(ZipFile(BytesIO(content)).read("tokenizer/tokenizer_config.json")), note

    listed = open_by_name("SmolLM2")
    config, note = folder(listed)
    assert (config["eos_token"], config["model_max_length"]) == ("<|im_end|>", 8192)
    assert "HuggingFaceTB/SmolLM2" in note
    lone = uploads.store("tokenizer.json", listed.tokenizer.to_huggingface().encode())
    config, note = folder(uploads.uploaded(lone))
    assert "chat_template" not in config
    assert "do not have this model's configuration" in note


@pytest.mark.slow
@pytest.mark.usefixtures("models")
def test_a_published_tokenizer_is_saved_with_the_merges_in_use(ids_from_each_file):
    shortened = open_by_name("gpt2").first(300)
    assert ids_from_each_file(shortened) == [bpe.gpt2().first(300).encode("lowest")] * 3
    assert shortened.tokenizer.encode("lowest") == [75, 322, 395]
    assert ids_from_each_file(open_by_name("bert-base-uncased")) == [[7290]] * 2
