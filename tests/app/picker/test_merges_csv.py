import csv
import io

import bpe
from bpe.notation import Notation
from bpe_explorer.picker.exports import merges_csv


def test_tokens_stay_text_in_a_spreadsheet():
    tokenizer = bpe.train('=1 +1 @a -2 ," ; ab ' * 2, bpe.Settings(split="words"))
    text = merges_csv(tokenizer.merges, Notation(tokenizer)).decode("utf-8-sig")
    assert [row[1:4] for row in csv.reader(io.StringIO(text))][1:] == [
        ["'=", "'1", "'=1"],
        ["'+", "'1", "'+1"],
        ["'@", "a", "'@a"],
        ["'-", "'2", "'-2"],
        [",", '"', ',"'],
        ["a", "b", "ab"],
    ]
