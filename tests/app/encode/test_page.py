import pytest

from bpe_explorer.encode.view.explanations import VIEWS
from tests.app.reading import notices, payloads

pytestmark = pytest.mark.slow


def tokens(app):
    return payloads(app, "playground")[0]["tokens"]


@pytest.mark.parametrize(("first_merges", "count"), [("99", "19 tokens"), ("0", "25 tokens")])
def test_encode_starts_on_a_sentence_that_suits_the_example(open_page, first_merges, count):
    assert (
        tokens(open_page("encode", example="wonders", first_merges=first_merges))["count"] == count
    )


@pytest.mark.parametrize("view", [name for name in VIEWS if name != "steps"])
def test_a_hidden_answer_is_not_sent_until_it_is_revealed(open_page, view):
    link = {"example": "cs336", "first_merges": "6", "text": "nest", "hide_answer": "true"}
    app = open_page("encode", view=view, **link)
    assert tokens(app) is None
    assert not payloads(app, "stepper")
    [[rules]] = payloads(app, "explanation")
    assert (rules["kind"], len(rules["lines"])) == ("rules", 6)
    next(button for button in app.button if button.label == "Reveal").click().run()
    assert tokens(app)["allIds"] == "[110, 257]"


@pytest.mark.parametrize("revealed", ["false", "true"])
def test_no_final_tokens_stand_above_the_steppers_question(open_page, revealed):
    app = open_page("encode", view="steps", hide_answer="true", revealed=revealed)
    assert tokens(app) is None
    assert payloads(app, "stepper")


def test_a_link_to_a_step_opens_the_stepper(open_page):
    assert payloads(open_page("encode", encoding_step="2"), "stepper")[0]["start"] == 2


def test_a_long_text_is_paged_and_all_its_ids_can_be_copied(open_page):
    shown = tokens(open_page("encode", text="a" * 1100, at="450"))
    assert (shown["page"], shown["earlier"]) == ("Tokens 401 to 800", 399)
    assert shown["allIds"] == str([97] * 1100)
    last = tokens(open_page("encode", text="a" * 1100, at=str(shown["later"])))
    assert (last["page"], last["later"]) == ("Tokens 801 to 1,100", None)


def test_decoding_names_a_bad_id(open_page):
    app = open_page("encode", view="decode").text_area("ids").set_value("257, 999").run()
    assert "No token has the id 999." in notices(app)


@pytest.mark.usefixtures("models")
def test_a_special_token_is_one_token_on_request_and_decodes(open_page):
    link = {"tokenizer": "openai-community/gpt2", "text": "a<|endoftext|>", "view": "decode"}
    assert tokens(open_page("encode", **link))["count"] == "8 tokens"
    app = open_page("encode", **link, specials="tokens")
    assert tokens(app)["allIds"] == "[64, 50256]"
    assert payloads(app, "explanation")[0][0]["whole"] == "a<|endoftext|>"


@pytest.mark.usefixtures("models")
def test_the_stages_say_what_each_changed(open_page):
    app = open_page("encode", tokenizer="bert-base-uncased", text="Héllo, bpe", view="stages")
    _, normalizing, splitting, model, ids = payloads(app, "explanation")[0]
    assert normalizing["lines"][1] == ["to ", [["hello,", ""], ["␣", "sign"], ["bpe", ""]]]
    assert splitting["summary"].startswith("It finds 3 words")
    assert model["summary"] == "It makes 4 tokens. It cuts up 1 word."
    assert ids["whole"] == "[7592, 1010, 17531, 2063]"
    assert "[101] before and [102] after" in ids["note"]
    assert [part for part in tokens(app)["template"] if isinstance(part, int)] == [101, 102]


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize(
    "link",
    [
        {"algorithm": "wordpiece"},
        {"algorithm": "unigram"},
        {"own": "1.111.119"},
        {"tokenizer": "smollm2-135m-instruct", "first_merges": "500"},
        {"tokenizer": "t5-small"},
    ],
    ids=str,
)
def test_every_view_draws_for_every_kind_of_tokenizer(open_page, link):
    for view in VIEWS:
        app = open_page("encode", view=view, text="Lowest\x04 猫猫 🐢\n", **link)
        assert not notices(app)
        assert payloads(app, "explanation") or payloads(app, "stepper")
