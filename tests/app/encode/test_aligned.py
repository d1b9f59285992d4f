import pytest
from hypothesis import given

import bpe
from bpe.notation import Notation
from bpe_explorer.encode.aligned import by_byte, side, side_by_side
from bpe_explorer.encode.encoding import encode
from bpe_explorer.picker.published import open_by_name
from tests.app.encode.reading import handle
from tests.support import any_settings, corpora


def ids_of(figure, track):
    return [token for group in figure.groups for cell in group[track] for token in cell.ids]


@pytest.mark.slow
@given(corpora, corpora, any_settings())
def test_bytes_characters_and_tokens_cover_the_same_columns(corpus, text, settings):
    tokenizer = bpe.train(corpus, settings)
    encoding = encode(tokenizer, text[:30])
    if encoding.ids:
        figure = by_byte(encoding, Notation(tokenizer), 0)
        assert ids_of(figure, 3) == tokenizer.encode(text[:30])
        for group in figure.groups:
            assert {sum(cell.end - cell.start for cell in row) for row in group} == {len(group[2])}


def test_each_character_stands_over_its_code_point():
    tokenizer = bpe.train("ab")
    figure = by_byte(encode(tokenizer, "aé🐢"), Notation(tokenizer), 0)
    points = [(cell.look[0][0], cell.end) for group in figure.groups for cell in group[1]]
    assert points == [("U+0061", 1), ("U+00E9", 2), ("U+1F422", 4)]


@pytest.mark.slow
@given(corpora, corpora, any_settings(), any_settings())
def test_side_by_side_holds_every_token_of_each(corpus, text, one, other):
    tokenizers, shown = [bpe.train(corpus, each) for each in (one, other)], range(len(text))
    sides = [side(handle(each), encode(each, text), shown) for each in tokenizers]
    figure = side_by_side(text, shown, sides)
    assert [ids_of(figure, 1), ids_of(figure, 2)] == [each.encode(text) for each in tokenizers]


@pytest.mark.slow
@pytest.mark.usefixtures("models")
def test_tokens_stand_under_their_characters():
    text, models = "Hi world", [open_by_name(name) for name in ("gpt2", "bert-base-uncased")]
    sides = [side(m, encode(m.tokenizer, text), range(8)) for m in models]
    _, world = side_by_side(text, range(8), sides).groups
    # GPT-2's token covers the space, and BERT's does not.
    assert [[(cell.start, cell.end) for cell in row] for row in world] == [
        [(0, 1), (1, 2)],
        [(0, 2)],
        [(1, 2)],
    ]
