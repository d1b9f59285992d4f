import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.teach import figures, vocabulary
from bpe.teach.ids import read_ids, unfold
from bpe.teach.notation import Lexicon, look, plain, visible
from tests.support import TURTLE, any_settings, corpora

TURTLE_BPE = bpe.train(TURTLE)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a b\n\t", "a␣b↵⇥"),
        ("␣", "⟨U+2423⟩"),
        ("\0\u00a0\u200b", "⟨NUL⟩⟨NBSP⟩⟨ZWSP⟩"),
        ("👩‍🔧", "👩⟨ZWJ⟩🔧"),
        ("e\u0301 é", "e◌\u0301␣é"),
        ("विकि", "विकि"),
        ("ि", "◌ि"),
        ("\u202eabc", "⟨U+202E⟩abc"),
        ("\ufffd", "⟨U+FFFD⟩"),
    ],
)
def test_what_cannot_be_seen_is_made_visible(text, shown):
    assert visible(text) == shown


@given(st.binary(min_size=1, max_size=200))
def test_any_bytes_have_a_look_with_no_replacement_character(data):
    label = plain(look(data))
    assert label.encode()
    assert "\ufffd" not in label


def test_a_literal_marker_does_not_look_like_the_marker():
    tokenizer = bpe.train("a_ a_", bpe.Settings(split="words", end_of_word="_"))
    assert Lexicon(tokenizer).label(tokenizer.encode("a_")[0]) == "a⟨U+005F⟩_"


def test_bytes_of_a_character_know_it():
    sheet = figures.strip(TURTLE_BPE.encode("a🐢"), Lexicon(TURTLE_BPE))["sheet"]
    assert sheet["cuts"] == {2: "🐢", 3: "🐢", 4: "🐢"}


@pytest.mark.parametrize(
    ("text", "base", "levels"),
    [("ab سل 12 م", 0, "0011122211"), ("سل ab.", 1, "112221")],
)
def test_mixed_directions_get_their_levels(text, base, levels):
    characters = bpe.CharacterTokenizer()
    [line] = figures.strip(characters.encode(text), Lexicon(characters))["sheet"]["lines"]
    assert (line["level"], "".join(str(level) for *_, level in line["runs"])) == (base, levels)


@given(corpora, corpora, any_settings())
def test_aligned_rows_cover_the_same_columns(corpus, text, chosen):
    tokenizer = bpe.train(corpus, chosen)
    groups = figures.alignment(text, tokenizer, Lexicon(tokenizer), longest=1000)["groups"]
    assert [token for group in groups for token, _ in group["tokens"]] == tokenizer.encode(text)
    for group in groups:
        widths = [sum(width for _, width in group[row]) for row in ("characters", "tokens")]
        assert widths == [len(group["bytes"])] * 2


def test_an_id_unfolds_layer_by_layer():
    assert unfold(259, Lexicon(TURTLE_BPE)) == [
        "259",
        "(32, 258)",
        "(32, (257, 101))",
        "(32, ((256, 119), 101))",
        "(32, (((108, 111), 119), 101))",
    ]
    assert figures.tree(257, Lexicon(TURTLE_BPE))["root"] == [257, [256, [108], [111]], [119]]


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


def test_the_table_tells_swallowed_tokens_apart():
    table = vocabulary.vocabulary_table(TURTLE_BPE, Lexicon(TURTLE_BPE), TURTLE)
    assert table[256:][["token", "parents", "count", "uses", "status"]].to_numpy().tolist() == [
        ["lo", "l + o", 4, 0, "swallowed"],
        ["low", "lo + w", 4, 1, "in use"],
        ["lowe", "low + e", 3, 1, "in use"],
        ["␣lowe", "␣ + lowe", 2, 2, "in use"],
    ]
    assert table["status"][ord("z")] == "not in the text"
    found = {
        query: list(vocabulary.search(table, query)["id"])
        for query in ("LOW", " l", "256", "6c 6f", "(")
    }
    assert found == {"LOW": [257, 258, 259], " l": [259], "256": [256], "6c 6f": [256], "(": [40]}


def test_tokens_stay_text_in_a_spreadsheet():
    tokenizer = bpe.train('=1 +1 @a -2 ," ; ab ' * 2, bpe.Settings(split="words"))
    text = vocabulary.merges_csv(tokenizer, Lexicon(tokenizer)).decode("utf-8-sig")
    assert [row[1:4] for row in csv.reader(io.StringIO(text))][1:] == [
        ["'=", "'1", "'=1"],
        ["'+", "'1", "'+1"],
        ["'@", "a", "'@a"],
        ["'-", "'2", "'-2"],
        ["',", "'\"", "',\""],
        ["a", "b", "ab"],
    ]
