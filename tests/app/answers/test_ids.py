import pytest

import bpe
from bpe.app.answers.ids import read_ids


@pytest.mark.parametrize(
    "written",
    [
        "1,22,333",
        "[1, 22, 333]",
        "1 22\r\n333\n",
        "(1;\t22; 333,)",
        "array([  1,  22, 333], dtype=int32)",
        "ids = [1, 22, 333]",
        "`[1, 22, 333]`.",
        "[np.int64(1), np.int64(22), np.int64(333)]",
        "{'input_ids': tensor([[1, 22, 333]], device='cuda:0'), 'attention_mask': [1, 1, 1]}",
    ],
)
def test_ids_are_read_as_people_copy_them(written):
    assert read_ids(written) == [1, 22, 333]


@pytest.mark.parametrize("stranger", ["1.5", "low", "9" * 25])
def test_what_is_no_id_is_named(stranger):
    with pytest.raises(bpe.InputError, match=stranger):
        read_ids(f"1 {stranger}")
