import bpe
from bpe.notation import Notation
from bpe_explorer.picker.handle import Handle, fixed_baselines
from bpe_explorer.picker.markers import marker_note

CHAT = "<|im_start|>hi<|im_end|>"


def handle(label, *special_tokens):
    tokenizer = bpe.train("", bpe.Settings(special_tokens=special_tokens))
    return Handle(label, f"markers {special_tokens}", lambda: Notation(tokenizer))


def test_markers_that_are_spelled_out_are_counted_both_ways():
    assert marker_note([*fixed_baselines(), handle("Mine")], CHAT) == (
        "Mine reads markers such as <|im_start|> as plain text here. "
        "If each marker were one token, Mine would need 4 tokens instead of 24."
    )


def test_nothing_is_said_without_markers_or_where_each_is_one_token():
    chat = handle("Chat", "<|im_start|>", "<|im_end|>")
    assert marker_note([chat], "a <| b |> c") == marker_note([chat], CHAT, True) == ""
    assert "4 tokens instead of 24" in marker_note([chat], CHAT)


def test_a_marker_that_the_tokenizer_lacks_is_named_beside_one_that_it_has():
    note = marker_note([handle("Half", "<|im_start|>")], CHAT, special_tokens=True)
    assert "such as <|im_end|>" in note
    assert "4 tokens instead of 13" in note


def test_a_text_full_of_markers_is_not_counted_again():
    assert marker_note([handle("Mine")], CHAT * 101).endswith("as plain text here.")
