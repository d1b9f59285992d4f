from urllib.parse import parse_qsl, urlsplit

import pytest

from bpe.formats import hub
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.examples import EXAMPLES, LARGE
from bpe_explorer.corpus.training import train
from bpe_explorer.learn import view
from bpe_explorer.learn.view import CHAPTERS
from bpe_explorer.picker import published
from tests.app.reading import bars, charts, notices, opened_page, payloads, words
from tests.support import MARKUP, MULTILINGUAL

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("models")]


def prose(app):
    return " ".join(element.value for element in app.markdown)


def test_next_leads_through_every_chapter_and_each_has_a_link(open_page):
    app, said = open_page("learn"), ""
    for chapter in list(CHAPTERS)[1:]:
        app.button("next_chapter").click().run()
        assert app.query_params["chapter"] in (chapter, [chapter])
        said += prose(app) + str(payloads(app, "lesson"))
    assert "next_chapter" not in [button.key for button in app.button]
    assert all(term in said.lower() for term in ("subword", "pre-tokenization", "special token"))


@pytest.mark.parametrize("typed", ["", "a", " ", "x" * 301, MARKUP, MULTILINGUAL])
@pytest.mark.parametrize("chapter", list(CHAPTERS)[:4])
def test_any_words_give_a_page_and_never_reach_markdown(open_page, chapter, typed):
    texts = dict.fromkeys(("sentence", "lesson_corpus", "lesson_text"), typed)
    app = open_page("learn", chapter=chapter, **texts)
    assert "<img" not in prose(app)
    assert ("Type 1 to 300" in notices(app)) == (not typed.strip() or len(typed) > 300)


def test_the_readers_sentence_is_cut_as_gpt2_cuts_it(open_page):
    [written], in_view, more = payloads(open_page("learn", sentence="Hello world"), "lesson")
    assert written["layout"]["symbols"] == [15496, 995]
    assert [len(each[0]["figures"]) for each in (in_view, more)] == [3, 5]


def test_without_the_hub_a_tokenizer_of_our_own_stands_in(open_page, monkeypatch):
    def refuse(_name):
        raise hub.HubError("Too slow.")

    monkeypatch.setattr(published, "_load", refuse)
    monkeypatch.setattr(published, "_opened", {})
    monkeypatch.setattr(published, "_refused", {})
    app = open_page("learn")
    assert notices(app) == "Too slow."
    assert payloads(app, "lesson")[0][0]["title"] == "BPE gets only these numbers."


def test_words_outgrow_subwords_and_a_cut_inside_a_morpheme_is_pointed_out(open_page):
    app = open_page("learn", chapter="subwords")
    distinct = charts(app)["Heaps' law: new words never stop"].groupby("Tokenizer").max()
    assert distinct["Distinct tokens"]["word"] > 2 * distinct["Distinct tokens"]["BPE"]
    unhappiness = payloads(app, "figures")[-1][0]["figures"][0]
    assert unhappiness["layout"]["symbols"] == [403, 71, 42661]  # un h appiness
    assert unhappiness["note"] == "Some cuts fall inside a morpheme."


def test_the_code_beside_a_step_says_what_the_textbook_version_does(open_page):
    [sent] = payloads(open_page("learn", chapter="training"), "stepper")
    lines, at_work = sent["source"]["lines"], sent["source"]["atWork"]
    remarks = {lines[int(at)].split()[0]: remark for at, (_, remark) in at_work[1].items()}
    assert remarks["merges[pair]"] == "Just done: (108, 111) became 256."
    assert remarks["pair,"] == "Next: (256, 119), or lo + w, which occurs 4 times."
    assert "break" in [lines[int(at)].strip() for at in at_work[-1]]


def test_a_link_carries_the_readers_words_and_leaves_their_corpus(open_page):
    own = {"lesson_corpus": "ab ab", "lesson_text": "abc"}
    app = open_page("learn", example="dna", text="older", chapter="encoding", **own)
    for element in app.get("link_button"):
        scene = links.from_parameters(dict(parse_qsl(urlsplit(element.proto.url).query)))
        assert (scene.corpus.text, scene.text) == ("ab ab", "abc")
    assert payloads(app, "lesson")[0][0]["rows"][-1][2] == ["[256, 99]"]
    assert app.session_state["workspace"].scene.corpus.example == "dna"


def test_encoding_shows_merges_being_applied_and_on_compare_they_pay(open_page):
    app = open_page("learn", chapter="encoding")
    [[ladder]] = payloads(app, "explanation")
    assert [row["label"] for row in ladder["rows"]] == ["merge 1", "merge 2", "merge 3", "tokens"]
    link = dict(parse_qsl(urlsplit(app.get("link_button")[-1].proto.url).query))
    assert (link["text"], link["measure"]) == ("the slowest one", "new")
    assert "BPE" in words(open_page("compare", **link)).partition(".")[0]


def test_the_costs_are_computed(open_page):
    app = open_page("learn", chapter="costs", d_model="64")
    assert bars(app, "Embedding parameters")["byte"] == 256 * 64
    attention = bars(app, "Attention scores")
    assert f"{1 - attention['BPE'] / attention['byte']:.0%} fewer pairs" in words(app)


@pytest.mark.parametrize("corpus", ["The cat sat on the mat.", "ab<|end|> ab<|end|> AB AB"])
def test_the_chapter_on_encoding_uses_the_merges_that_the_one_before_it_made(corpus, monkeypatch):
    runs = []

    def train_and_keep(*arguments):
        runs.append(train(*arguments))
        return runs[-1]

    monkeypatch.setattr(view, "train", train_and_keep)
    for chapter in ("training", "encoding"):
        opened_page("learn", chapter=chapter, lesson_corpus=corpus)
    assert list(runs[0].merges) == list(runs[-1].merges) != []
    assert runs[-1].settings.special_tokens


def test_the_manual_has_as_many_subwords_as_compare_counts(open_page):
    manual = Corpus.from_example(LARGE)
    trained = train(manual, EXAMPLES[LARGE].settings).tokenizer
    said = " ".join(each.value for each in open_page("learn", chapter="subwords").markdown)
    assert f"{len(set(trained.encode(manual.text))):,} different subwords" in said
