from dataclasses import replace
from functools import cache, partial

import pytest

import bpe
from bpe.notation import Notation
from bpe_explorer.answers.reading import Row
from bpe_explorer.answers.tokens import has_separators, read_tokens
from bpe_explorer.corpus.examples import EXAMPLES
from bpe_explorer.practice import by_hand
from bpe_explorer.tokens.cards import as_text
from tests.app.practice.keyboard import on_screen


@cache
def notation_of(name):
    chosen = EXAMPLES[name].settings
    chosen = replace(chosen, max_merges=min(chosen.max_merges, 1000))
    return Notation(bpe.train(EXAMPLES[name].read(), chosen))


def marked(name, word, answer):
    notation, rows = notation_of(name), read_tokens(answer, word).rows
    verdict = by_hand.mark_encoding(word, rows, notation, has_separators(answer, word))
    return verdict.outcome, list(map(partial(as_text, notation), verdict.lines))


@pytest.mark.parametrize(
    ("name", "word", "answer"),
    [
        *(
            ("sennrich", "lowest", answer)
            for answer in [
                "low est</w>",
                "['low', 'est</w>']",
                "[low, est</w>]",
                "[low][est</w>]",
                "low|est</w>",
                "low + est</w>",
                "low / est</w>",
                "low-est</w>",
                '"low" "est</w>"',
                "`low` `est</w>`",
                "lowest -> low est</w>.",
            ]
        ),
        ("turtle", "🐢", "F0 9F 90 A2"),
        ("turtle", "🐢", "f0 9f 90 a2"),
        ("turtle", "🐢", "0xF0, 0x9F, 0x90, 0xA2"),
        ("turtle", "🐢", "⟨F0⟩ ⟨9F⟩ ⟨90⟩ ⟨A2⟩"),
        ("turtle", "🐢", "[240, 159, 144, 162]"),
        ("turtle", "a lower", "a _lowe r"),
        ("turtle", "a lower", "['a', ' lowe', 'r']"),
        ("turtle", "low,'|", "low , ' |"),
        ("hugging-face", "mug", "[UNK] ug"),
        ("hugging-face", "mug", "<unk>, ug"),
        ("hugging-face", "mug", '["[UNK]", "ug"]'),
        ("emoji", "\u200d\u200d", "ZWJ ZWJ"),
    ],
)
def test_a_right_encoding_is_right_however_it_is_written(name, word, answer):
    assert marked(name, word, answer)[0] == "right"


@pytest.mark.parametrize(
    ("answer", "outcome", "reply"),
    [
        ("LOW EST</w>", "unread", "Could not read the capitals."),
        ("low est</w> (2 pieces)", "unread", "Could not read pieces."),
        ("low est", "wrong", "do not spell the word, which starts out as l o w e s t </w>."),
        ("est</w> low", "wrong", "do not spell the word"),
        ("lowe st</w>", "wrong", "lowe is not a token"),
        ("lo w est</w>", "wrong", "merges fire in the order of the list"),
        ("low est </w>", "wrong", "merges fire in the order of the list"),
        ("low? est</w>", "unread", "Could not read low?"),
        ("[]", "unread", "Could not read any token"),
    ],
)
def test_another_answer_is_explained(answer, outcome, reply):
    said = marked("sennrich", "lowest", answer)
    assert said[0] == outcome
    assert reply in said[1][0]


def test_the_working_names_each_merge_that_fires():
    assert marked("sennrich", "lowest", "l o w e s t")[1][1:] == [
        "Merge 1 gives l o w es t </w>",
        "Merge 2 gives l o w est </w>",
        "Merge 3 gives l o w est</w>",
        "Merge 4 gives lo w est</w>",
        "Merge 5 gives low est</w>",
        "The answer has 2 tokens: low est</w>.",
    ]


def test_bytes_that_could_be_cut_in_two_ways_are_asked_about():
    answers = ["E3 81 90", "E3 81 | 90", "E3 81, 90", "E381 90", "E3 | 81 | 90"]
    outcomes = [marked("japanese", "ぐ", answer)[0] for answer in answers]
    assert outcomes == ["unread", "right", "right", "right", "wrong"]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.slow) if "manual" in n else n for n in EXAMPLES]
)
def test_what_the_app_shows_can_be_typed_back_or_clicked(name):
    notation, example = notation_of(name), EXAMPLES[name]
    tokenizer = notation.tokenizer
    suggested = by_hand.new_word(example.read(), tokenizer)
    assert suggested.isalpha()
    assert suggested not in example.read().split()
    assert len(tokenizer.encode(suggested)) < len(tokenizer.first(0).encode(suggested))
    for word in [suggested, example.trial_text[:40], *example.trial_text.split()]:
        tokens = tokenizer.encode(word)
        typed = [on_screen(notation, token) for token in tokens]
        assert marked(name, word, " | ".join(typed))[0] == "right"
        assert marked(name, word, " ".join(typed))[0] != "wrong"
        assert marked(name, word, " ".join(map(notation.label, tokens)))[0] == "right"
        joins = [at > 0 for token in tokens for at in range(len(tokenizer.symbols(token)))]
        clicked = by_hand.clicked_tokens(word, [at for at, j in enumerate(joins) if j], notation)
        rows = [Row(1, "", (token,)) for token in clicked]
        assert by_hand.mark_encoding(word, rows, notation, True).outcome == "right"


def test_a_long_merge_list_shows_all_that_fires_under_its_own_number():
    notation = notation_of("story")
    listed = by_hand.merge_list(" morning", notation.tokenizer, notation)
    working = map(partial(as_text, notation), by_hand.derivation(" morning", notation.tokenizer))
    fired = {int(line.split()[1]) for line in working}
    assert max(fired) > by_hand.LISTED_WHOLE
    assert fired <= set(listed.numbers)
    assert [line[-1] - 255 for line in listed.lines] == listed.numbers
    assert len(listed.numbers) < 20
    assert listed.summary.startswith(f"{len(listed.numbers)} of its ")


def test_the_answer_has_bars_where_a_token_is_written_with_spaces():
    assert marked("japanese", "ぐ", "E3 81 | 90")[1][0] == "Right: ⟨E3 81⟩ | ⟨90⟩."
    assert marked("turtle", "🐢", "F0 9F 90 A2")[1][0] == "Right: ⟨F0⟩ ⟨9F⟩ ⟨90⟩ ⟨A2⟩."


def test_the_answer_has_bars_where_a_token_is_a_letter_and_a_byte():
    notation = Notation(bpe.train("aé aè", bpe.Settings(split="words")))
    verdict = by_hand.mark_encoding("aé", [Row(1, "", ("a",))], notation, True)
    assert as_text(notation, verdict.lines[-1]) == "The answer has 2 tokens: a⟨C3⟩ | ⟨A9⟩."


def test_bytes_that_lack_their_first_token_are_wrong_and_not_in_doubt():
    assert marked("japanese", "aぐ", "90")[0] == "wrong"


@pytest.mark.parametrize("name", ["sennrich", "hugging-face", "story", "japanese"])
def test_the_suggested_word_is_short_and_stays_in_pieces(name):
    tokenizer = notation_of(name).tokenizer
    word = by_hand.new_word(EXAMPLES[name].read(), tokenizer)
    assert 1 < len(tokenizer.encode(word)) < len(tokenizer.first(0).encode(word))
    assert len(tokenizer.first(0).encode(word)) <= by_hand.LONGEST_SUGGESTION


def test_a_word_of_one_token_is_not_suggested_though_most_merges_fire_on_it():
    tokenizer = bpe.train("abyz abyz", bpe.Settings(split="words"))
    assert by_hand.new_word("abcd wxyz", tokenizer) == "wxcd"


def test_a_corpus_with_no_letters_suggests_its_first_characters():
    assert by_hand.new_word("12 345", bpe.train("12 345")) == "123"


@pytest.mark.parametrize(("merges", "listed"), [(12, 12), (13, 0)])
def test_a_merge_list_is_whole_up_to_twelve(merges, listed):
    tokenizer = notation_of("story").tokenizer.first(merges)
    assert len(by_hand.merge_list("q", tokenizer, Notation(tokenizer)).numbers) == listed
