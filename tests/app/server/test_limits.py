import pytest

import bpe
from bpe_explorer.server import limits


@pytest.mark.parametrize(
    ("at_limit", "past_limit", "cause"),
    [
        (("ab  " * 1_250_000, {}), ("ab  " * 1_250_000 + "a", {}), "5 MB"),
        (("a" * 1_500_000, {}), ("a" * 1_500_001, {}), "1,500,000"),
        (("é" * 800_000, {"base": "chars"}), ("é" * 800_000, {}), "1,600,000 base symbols"),
        (("a", {"max_merges": 50_000}), ("a", {"max_merges": 50_001}), "50,000"),
    ],
    ids=["bytes", "symbols", "symbols by base", "merges"],
)
def test_limits_are_exact(at_limit, past_limit, cause):
    limits.check_training(at_limit[0], bpe.Settings(**at_limit[1]))
    with pytest.raises(bpe.InputError, match=cause):
        limits.check_training(past_limit[0], bpe.Settings(**past_limit[1]))
