"""Files of other programs are named, and the advice that comes with the name is run."""

import gzip
import io
import zipfile

import pytest
import tokenizers

import bpe
from bpe.formats import files
from tests.support import MULTILINGUAL

OURS = bpe.train(MULTILINGUAL * 2, split="gpt2")


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ('{"config": {}, "vocab": []}', "tekken.json"),
        ('{"!": 0, "a": 1}', "vocab.json"),
        ("#version: 0.2\nĠ t\n", "merges.txt"),
        ("l o\nlo w\n", "list of merges"),
        ("[PAD]\n[unused0]\n", "vocab.txt"),
        ('{"tokenizer_class": "GPT2"}', "configuration"),
        (OURS.to_tiktoken(), "tiktoken rank file"),
        ("\n<!DOCTYPE html>", "web page"),
        ("version https://git-lfs.github.com/spec/v1", "LFS"),
        (b"\n\x0e\n\x05<unk>\x15\x00\x00\x80\xbf", "SentencePiece model"),
        ("<unk>\t0\n<s>\t0\n", "SentencePiece .vocab"),
        ("minbpe v1\n\n0\n97 97\n", "minbpe .model"),
        ("minbpe v1\r\n\r\n0\r\n".encode("utf-16"), "minbpe .model"),
        ("[\\u0000] 0\n[\\u0001] 1\n", "minbpe .vocab"),
        (b"GGUF\x03\x00\x00\x00", "GGUF"),
        (b"GGUF\x03\x00\x00\x00\xff", "GGUF"),
        (gzip.compress(b"{}", mtime=0), "^This file is not text. Open a saved"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_another_format_is_named(file, name):
    with pytest.raises(bpe.InputError, match=name):
        bpe.load(file)


def follow_the_advice(path):
    import transformers

    with pytest.raises(bpe.InputError) as refusal:
        bpe.load(path)
    code = str(refusal.value).rpartition(": ")[2]
    exec(code, {"transformers": transformers, "folder": path.parent})
    return bpe.load(path.with_name("tokenizer.json"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["vocab.json", "merges.txt"])
def test_the_advice_for_gpt2s_two_files_works(tmp_path, name):
    tokenizers.Tokenizer.from_str(OURS.to_huggingface()).model.save(str(tmp_path))
    assert follow_the_advice(tmp_path / name).encode(MULTILINGUAL) == OURS.encode(MULTILINGUAL)


@pytest.mark.slow
def test_the_advice_for_berts_vocabulary_works(tmp_path):
    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\nlow\n##er\n")
    assert follow_the_advice(tmp_path / "vocab.txt").encode("Lower x") == [5, 6, 1]


def zipped(*names, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name in names:
            archive.writestr(name, OURS.to_huggingface())
    return packed.getvalue()


def test_a_zip_file_opens_with_what_a_mac_adds_to_it():
    packed = zipped("a/tokenizer_config.json", "a/tokenizer.json", "__MACOSX/a/._tokenizer.json")
    assert bpe.load(packed).encode(MULTILINGUAL) == OURS.encode(MULTILINGUAL)


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (zipped("notes.txt"), "exactly one"),
        (zipped("a/tokenizer.json", "b/tokenizer.json"), "exactly one"),
        (zipped("tokenizer.json", method=zipfile.ZIP_BZIP2), "usual way"),
        (zipped("tokenizer.json")[:-30], "damaged"),
    ],
    ids=["none", "two", "bzip2", "cut off"],
)
def test_a_bad_zip_file_is_refused_with_the_cause(packed, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.load(packed)


def test_a_zip_file_is_unpacked_only_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 1000)
    with pytest.raises(bpe.InputError, match="of at most"):
        bpe.load(zipped("tokenizer.json"))
