"""What each case says, against GPT-2 itself."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from bpe_explorer.corpus.links import from_parameters
from bpe_explorer.learn.cases import CASES, MODEL, case_figures
from bpe_explorer.picker.published import open_by_name

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def gpt2(models):
    return open_by_name(MODEL)


def test_each_case_is_true_of_its_tokens(gpt2):
    tokenizer = gpt2.tokenizer
    letters, digits, capitals, space, indent, accent, untrained, record = (
        [[tokenizer.token_bytes(id) for id in tokenizer.encode(text)] for text in case.texts]
        for case in CASES
    )
    assert letters == [[b" banana"], [b" b", b" a", b" n", b" a", b" n", b" a"]]
    assert digits == [[b"12", b"34", b" +", b" 5", b"678"], [b"2020", b" +", b" 2500"]]
    assert len(capitals[0]) < len(capitals[1])
    assert not set(capitals[0]) & set(capitals[1])
    assert [each[-1] for each in space] == [b" time", b" "]
    assert indent == [[b" "] * 7 + [b" return", b" x"], [b"\t", b"return", b" x"]]
    assert not any(b"  " in token for token in tokenizer.model.vocabulary)
    assert [len(each) for each in (*accent, *untrained, *record)] == [2, 4, 1, 5, 12, 7]


def test_the_figures_in_the_prose_and_the_links_are_those_of_the_texts(gpt2):
    cases = case_figures(gpt2)
    assert "12 tokens as JSON and 7 tokens as YAML" in cases[-1].note
    for case, contrast in zip(CASES, cases, strict=True):
        for text, link in zip(case.texts, contrast.links, strict=True):
            scene = from_parameters(dict(parse_qsl(urlsplit(link).query)))
            assert (scene.tokenizer, scene.text) == (MODEL, text)
