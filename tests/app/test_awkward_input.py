import re

import pytest

from bpe import Settings, train
from bpe.text.split import count_words
from bpe_explorer.shell.view import PAGES
from tests.app.reading import bars, link_to, notices, payloads, words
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
@pytest.mark.parametrize("page", [page for page in PAGES if page not in ("learn", "teach")])
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_input_gives_a_page_and_never_reaches_markdown(open_page, page, case):
    app = open_page(page, **link_to(*AWKWARD[case]))
    assert app.session_state["workspace"].scene.corpus.text == AWKWARD[case][0]
    for element in [*app.markdown, *app.caption, *app.get("html")]:
        assert "<img" not in element.proto.body
    text, settings = AWKWARD[case]
    sentences = " ".join(element.value for element in [*app.markdown, *app.caption])
    for typed in filter(str.strip, (*text.split(), settings.get("end_of_word", ""))):
        assert len(typed) < 3 or typed.strip(".,").isalpha() or typed not in sentences
    assert not re.search(r"\b(nan|None)\b|inf\b", f"{sentences} {words(app)}")
    has_tokens = bool(count_words(text, Settings(**settings)))
    if page == "compare":
        assert bars(app)["byte"] == len(text.encode()) if has_tokens else notices(app)
    elif page == "merges":
        assert bool(payloads(app, "stepper")) == has_tokens != bool(notices(app))
        for sent in payloads(app, "stepper"):
            assert sent["trace"]["outline"]["total"] == len(
                train(text, Settings(**settings)).merges
            )
    elif page == "encode":
        assert payloads(app, "playground")[0]["text"] == text[:200]
