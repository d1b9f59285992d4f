import pytest

from bpe.app.shell.view import PAGES
from tests.app.reading import link_to
from tests.support import MARKUP, MULTILINGUAL, TURTLE

MARKED = {"base": "chars", "split": "words", "end_of_word": "<b>**x**"}
AWKWARD = {
    "nothing": ("", {}),
    "nothing, in characters": ("", {"base": "chars"}),
    "one character": ("a", {"base": "chars"}),
    "no repeat": ("abcdef", {}),
    "whitespace": (" \n\t ", {}),
    "dropped whitespace": (" \n\t ", MARKED),
    "punctuation": ("?!...", {"strip_punctuation": True}),
    "no merges": (TURTLE, {"max_merges": 0}),
    "one letter": ("a" * 100_000, {"max_merges": 50_000, "min_count": 1}),
    "commas and quotes": (',", ",\', ,",', {"split": "none", "min_count": 1}),
    "scripts": (MULTILINGUAL * 2 + "␣ _ </w>", {"lowercase": True}),
    "markup": (MARKUP * 2, MARKED),
}


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if page != "learn"])
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_input_gives_a_page_and_never_reaches_markdown(open_page, page, case):
    app = open_page(page, **link_to(*AWKWARD[case]))
    assert app.session_state["workspace"].scene.corpus.text == AWKWARD[case][0]
    for element in [*app.markdown, *app.caption, *app.get("html")]:
        assert "<img" not in element.proto.body
    for element in [*app.markdown, *app.caption]:
        assert "**x**" not in element.value
