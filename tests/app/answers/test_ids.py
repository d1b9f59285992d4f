import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe_explorer.answers.ids import ids_in, read_ids

GPT2 = 50_257


def ids(text, vocab_size=GPT2):
    return ids_in(read_ids(text, vocab_size).rows)


FORMS = [
    "{a}, {b}",
    "[{a},{b}]",
    "{a} {b}\r\n",
    "({a};\t{b},)",
    "{a}，{b}",
    "`[{a}, {b}]`.",
    "```python\n[{a}, {b}]\n```",
    "ids = [{a}, {b}]",
    "Token IDs: {a} {b}",
    "**Token IDs:** [{a}, {b}]",
    "Out[3]: [{a}, {b}]",
    "2 tokens: [{a}, {b}]",
    "Encoded text: [{a}, {b}]",
    "[\n  {a},\n  {b}\n]",
    "[{a}\n {b}]",
    "In [3]: tok.encode('R2D2')[0]\nOut[3]:\n[{a},\n {b}]",
    ">>> enc.encode('route 66')\n[{a}, {b}]",
    "[{a}, {b}]  # 2 tokens",
    "[  {a}   {b}]",
    "array([  {a},  {b}], dtype=int32)",
    "[np.int64({a}), np.int64({b})]",
    "torch.Size([1, 2])\ntensor([[{a}, {b}]])",
    "torch.Size([1, 2]) tensor([[{a}, {b}]], device='cuda:0')",
    "shape: (1, 2)\n[[{a} {b}]]",
    "[tensor({a}), tensor({b})]",
    "[tensor([{a}]), tensor([{b}])]",
    "tensor({a})\ntensor({b})",
    "tensor([{a}, {b}], dtype=torch.int32)",
    "<tf.Tensor: shape=(1, 2), dtype=int32, numpy=array([[{a}, {b}]], dtype=int32)>",
    "tf.Tensor([{a} {b}], shape=(2,), dtype=int32)",
    "{{'attention_mask': [1, 1], 'input_ids': [{a}, {b}]}}",
    "{{'input_ids': tensor([[{a}, {b}]]),\n 'token_type_ids': tensor([[0, 0]])}}",
    '{{"ids": [{a}, {b}], "offsets": [[0, 5], [5, 11]], "truncated": false}}',
    "input_ids: [{a}, {b}]\nattention_mask: [1, 1]\ntoken_type_ids: [0, 0]",
    "'input_ids': [{a}, {b}], 'attention_mask': [1, 1]",
    "['{a}', '{b}']",
    "| Position | Token | ID |\n|---|---|---|\n| 0 | Hello | {a} |\n| 1 | 42 | {b} |",
    "token,id\nHello,{a}\n7,{b}",
]


@pytest.mark.parametrize("form", FORMS)
def test_ids_are_read_as_people_copy_them(form):
    assert ids(form.format(a=15496, b=995)) == [15496, 995]


@given(st.sampled_from(FORMS), st.integers(0, GPT2), st.integers(0, GPT2))
def test_any_ids_come_back_from_any_form(form, a, b):
    assert ids(form.format(a=a, b=b)) == [a, b]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("257,259", [257, 259]),
        ("1,22,333", [1, 22, 333]),
        ("[15,496]", [15, 496]),
        ("32 −1", [32, -1]),
    ],
)
def test_a_comma_parts_ids_where_it_cannot_mark_thousands(written, expected):
    assert ids(written) == expected


def test_a_mask_on_its_own_line_is_not_taken_for_ids():
    with pytest.raises(bpe.InputError, match="Could not read line 2"):
        ids("[15496, 995]\n[1, 1]")


@pytest.mark.parametrize("written", ["0\t15496\n1\t995", "0  15496\n1  995\ndtype: int64", "1. 7"])
def test_a_position_is_not_taken_for_an_id(written):
    with pytest.raises(bpe.InputError, match="Could not read line 1"):
        ids(written)


def test_a_comma_that_could_be_either_is_asked_about():
    for written in ("15,496", "15,496 995", "[15,496, 995]"):
        with pytest.raises(bpe.InputError, match="mark thousands"):
            ids(written)
    assert ids("15,496", vocab_size=1000) == [15, 496]


@pytest.mark.parametrize(
    "written",
    [
        "1.5",
        "1 low",
        "9" * 25,
        "tensor([1, 2,  ..., 8, 9])",
        "[0.5, 1]",
        "[('Hello', 15496)]",
        "{'a': 1}",
        "[15496, 995]",
        "The ids are 1 and 2.",
        "[3] [15496, 995]",
        "([15496, 995], [1, 1])",
        "0x" + "F" * 5000,
    ],
)
def test_what_is_no_id_is_named_with_its_line(written):
    with pytest.raises(bpe.InputError, match="Could not read line 2"):
        ids(f"5\n{written}")


def test_what_was_left_out_is_listed():
    reading = read_ids("{'input_ids': [5, 6], 'attention_mask': [1, 1]}")
    assert [each.written for each in reading.skipped] == ["'attention_mask': [1, 1]"]
