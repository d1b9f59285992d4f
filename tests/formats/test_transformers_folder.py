"""`save_pretrained`, beside what transformers makes of the original model."""

import json
import shutil
from pathlib import Path

import pytest

import bpe
from bpe.formats.hub import Repository
from bpe.formats.pretrained import locate
from bpe.formats.ranked_bpe import RankedBPE
from bpe.trained_tokenizer import TrainedTokenizer

pytestmark = pytest.mark.slow

RUSSIAN = "Привет, мир. Мир и привет всем вам. " * 3
CHAT = [{"role": "user", "content": "Hello there"}]
BYTE_LEVEL = ["GPT-2", "RoBERTa", "Pythia", "SmolLM2", "openai/whisper-tiny"]


def auto(name_or_folder):
    from transformers import AutoTokenizer

    if isinstance(name_or_folder, Path):
        return AutoTokenizer.from_pretrained(name_or_folder)
    repository, revision = locate(name_or_folder)
    return AutoTokenizer.from_pretrained(repository, revision=revision)


def behaviour(theirs):
    return {
        "class": type(theirs),
        "named tokens": theirs.special_tokens_map,
        "special ids": sorted(theirs.all_special_ids),
        "added tokens": theirs.added_tokens_decoder,
        "maximum length": theirs.model_max_length,
        "chat": theirs.chat_template and theirs.apply_chat_template(CHAT),
        "ids": theirs(f"Hello there {theirs.eos_token} {theirs.mask_token}", "A pair."),
    }


def assert_a_new_token_takes_a_new_id(theirs, ours, text):
    assert len(theirs) == ours.vocab_size
    theirs.add_special_tokens({"pad_token": "[PAD]"})
    assert theirs.pad_token_id == ours.vocab_size
    assert theirs.encode(text, add_special_tokens=False) == ours.encode(text, special_tokens=True)
    assert theirs.decode(ours.encode(text, special_tokens=True)) == text


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize("name", [*BYTE_LEVEL, "BERT", "T5", "XLM-R"])
def test_a_model_comes_back_as_the_original(tmp_path, name):
    bpe.from_hub(name).save_pretrained(tmp_path)
    assert behaviour(auto(tmp_path)) == behaviour(auto(name))


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize("name", BYTE_LEVEL)
def test_an_extended_model_keeps_its_configuration(tmp_path, name):
    extended = bpe.extend(bpe.from_hub(name), RUSSIAN, 50)
    extended.save_pretrained(tmp_path)
    theirs = auto(tmp_path)
    assert behaviour(theirs) == behaviour(auto(name))
    assert_a_new_token_takes_a_new_id(theirs, extended, RUSSIAN)


@pytest.mark.parametrize("new_tokens", [0, 20])
def test_holes_among_the_ids_are_filled(tmp_path, new_tokens):
    model = RankedBPE({bytes([byte]): byte for byte in range(256)} | {b"ab": 257})
    settings = bpe.Settings(split="none", special_tokens=["<|endoftext|>", "<|endofprompt|>"])
    ours = bpe.extend(TrainedTokenizer(model, settings, [259, 270]), RUSSIAN, new_tokens)
    ours.save_pretrained(tmp_path)
    text = f"{RUSSIAN}<|endofprompt|><unused 256><|endoftext|>ab"
    assert_a_new_token_takes_a_new_id(auto(tmp_path), ours, text)


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize("from_the_folder", [False, True])
@pytest.mark.parametrize("name", ["SmolLM2", "RoBERTa"])
def test_the_folders_own_settings_stay(tmp_path, name, from_the_folder):
    repository = Repository(*locate(name))
    files = repository.configuration() | {"chat_template.jinja": b"Mine: {{ messages[0].content }}"}
    config = json.loads(files["tokenizer_config.json"]) | {"model_max_length": 77}
    for filename, data in (files | {"tokenizer_config.json": json.dumps(config).encode()}).items():
        (tmp_path / filename).write_bytes(data)
    shutil.copy(repository.download("tokenizer.json"), tmp_path)
    before = behaviour(auto(tmp_path))
    old = bpe.load(tmp_path / "tokenizer.json") if from_the_folder else bpe.from_hub(name)
    bpe.extend(old, RUSSIAN, 5).save_pretrained(tmp_path)
    assert (behaviour(auto(tmp_path)), before["maximum length"]) == (before, 77)
    assert len(auto(tmp_path)) == old.vocab_size + 5


@pytest.mark.usefixtures("models")
def test_the_models_other_files_do_not_overrule_the_folders_configuration(tmp_path, monkeypatch):
    files = Repository(*locate("Pythia")).configuration() | {"chat_template.jinja": b"Theirs"}
    monkeypatch.setattr(Repository, "configuration", lambda self: dict(files))
    config = {"eos_token": "<|padding|>", "chat_template": "Mine"}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    bpe.from_hub("Pythia").save_pretrained(tmp_path)
    theirs = auto(tmp_path)
    assert (theirs.eos_token, theirs.chat_template) == ("<|padding|>", "Mine")
    assert theirs.bos_token == "<|endoftext|>"


@pytest.mark.usefixtures("models")
def test_a_chosen_token_overrules_both_of_the_models_files(tmp_path):
    pythia = bpe.from_hub("Pythia")
    pythia.save_pretrained(tmp_path, eos_token="<|stop|>", pad_token="<|padding|>")
    theirs = auto(tmp_path)
    assert (theirs.eos_token_id, theirs.pad_token_id) == (pythia.vocab_size, 1)


def test_a_tokenizer_of_ours_keeps_its_ids_in_another_models_folder(tmp_path):
    config = {"tokenizer_class": "GPT2Tokenizer", "eos_token": "<stop>", "padding_side": "left"}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    ours = bpe.train("it's it's", special_tokens=["<stop>"])
    ours.save_pretrained(tmp_path)
    theirs = auto(tmp_path)
    assert theirs.encode("it's") == ours.encode("it's")
    assert (theirs.eos_token, theirs.pad_token, theirs.padding_side) == ("<stop>", "<stop>", "left")
    assert len(theirs) == ours.vocab_size


@pytest.mark.usefixtures("models")
def test_a_model_does_not_take_on_the_settings_of_another(tmp_path):
    bpe.train("low").save_pretrained(tmp_path)
    with pytest.raises(bpe.InputError, match="holds another tokenizer"):
        bpe.from_hub("SmolLM2").save_pretrained(tmp_path)


@pytest.mark.usefixtures("models")
def test_a_token_that_was_added_in_the_folder_keeps_its_id(tmp_path):
    theirs = auto("SmolLM2")
    theirs.add_tokens(["<tool>"])
    theirs.save_pretrained(tmp_path)
    with pytest.raises(bpe.InputError, match="holds another tokenizer"):
        bpe.extend(bpe.from_hub("SmolLM2"), RUSSIAN, 5).save_pretrained(tmp_path)
    extended = bpe.extend(bpe.load(tmp_path / "tokenizer.json"), RUSSIAN, 5)
    for _ in range(2):  # as when a notebook's cell is run again
        extended.save_pretrained(tmp_path, pad_token="[PAD]")
    assert auto(tmp_path).encode("<tool>") == theirs.encode("<tool>")


def test_nothing_is_written_beside_a_configuration_that_cannot_be_read(tmp_path):
    (config := tmp_path / "tokenizer_config.json").write_text('{"eos_token": ')
    with pytest.raises(bpe.InputError, match=r"tokenizer_config\.json cannot be read"):
        bpe.train("low").save_pretrained(tmp_path)
    assert (list(tmp_path.iterdir()), config.read_text()) == ([config], '{"eos_token": ')


def test_a_file_that_the_folder_only_links_to_is_left_alone(tmp_path):
    (shared := tmp_path / "blob").write_text("{}")
    (tmp_path / "tokenizer.json").symlink_to(shared)
    bpe.train("low").save_pretrained(tmp_path)
    assert shared.read_text() == "{}"
