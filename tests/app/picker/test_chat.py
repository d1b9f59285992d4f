import pytest

import bpe
from bpe_explorer.picker import chat
from bpe_explorer.picker.handle import Handle
from bpe_explorer.picker.published import open_by_name
from bpe_explorer.server.published import OFFERS
from tests.formats.test_transformers_folder import auto


def named(name):
    return Handle("SmolLM2", name, load=None, name=name)


@pytest.mark.slow
@pytest.mark.usefixtures("models")
@pytest.mark.parametrize("text", ["Hello there", "", "{{ 7 * 7 }} <b>&\n吾輩は猫である"])
def test_a_text_is_put_into_a_chat_as_transformers_does(text):
    chosen, messages = open_by_name("SmolLM2"), [{"role": "user", "content": text}]
    theirs = auto("SmolLM2").apply_chat_template(
        messages, add_generation_prompt=True, tokenize=False
    )
    assert chat.has_chat(chosen)
    assert chat.in_a_chat(chosen, text) == theirs


def test_each_chat_model_is_listed():
    assert sum(chat.has_chat(named(name)) for name in OFFERS) == len(chat.CHAT_MODELS)


@pytest.mark.parametrize("name", ["gpt2", "uploaded", "mine", "someone/SmolLM2"])
def test_no_other_template_is_run(name):
    with pytest.raises(bpe.InputError, match="no chat template"):
        chat.in_a_chat(named(name), "Hello")


def test_a_template_gets_the_special_tokens_and_runs_in_the_sandbox(monkeypatch):
    config = {"bos_token": {"content": "<s>"}, "eos_token": "</s>"}
    monkeypatch.setattr(chat, "_config", lambda _: config)
    config["chat_template"] = "{{ bos_token + messages[0].content + eos_token }}"
    assert chat.in_a_chat(named("Qwen/Qwen3-8B"), "hi") == "<s>hi</s>"
    config["chat_template"] = "{{ messages.clear() }}"
    with pytest.raises(bpe.InputError, match="unsafe"):
        chat.in_a_chat(named("Qwen/Qwen3-8B"), "hi")
