from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bpe import Settings
from bpe.text.split import count_words
from bpe.wordpiece import textbook
from bpe.wordpiece.trainer import WordPieceTrainer, wordpiece_settings
from tests.core import naive_wordpiece
from tests.support import any_settings, corpora, sample, split_words

HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
marked = st.lists(st.sampled_from(["#", "##", "[UNK]", "a", "b", " ", " "])).map("".join)


def spelled(trainer, row):
    return row and (trainer.vocabulary[row.left], trainer.vocabulary[row.right], *row[2:])


def cut(model, word):
    return " ".join(model.vocabulary[token].decode() for token in model.encode_word(word))


def assert_agrees_with_the_oracle(corpus, chosen):
    counts, texts = count_words(corpus, chosen), split_words(corpus, chosen)
    trainer = WordPieceTrainer(counts, chosen)
    for rows, frequent, words in naive_wordpiece.steps(texts, chosen, trainer.alphabet.spellings):
        leaders = trainer.scores.best(4)
        assert [spelled(trainer, row) for row in leaders] == rows[:4]
        assert spelled(trainer, trainer.scores.most_frequent()) == frequent
        assert all(
            trainer.tape.count(trainer.scores.gaps(*row[:2])) == row.count for row in leaders
        )
        on_tape = [[trainer.vocabulary[token] for token in word] for word in trainer.tape.words()]
        assert on_tape == list(dict(zip(texts, words, strict=True)).values())
        closed = trainer.step()
    assert closed is None
    assert WordPieceTrainer(counts, chosen).finish().merges == tuple(trainer.merges)  # unwatched


@given(st.dictionaries(st.text("aabcé", min_size=1, max_size=6), st.integers(1, 9), max_size=6))
def test_training_and_encoding_agree_with_the_textbook_version(words):
    model = WordPieceTrainer(words, wordpiece_settings(None)).finish()
    vocabulary = textbook.train(words, max_merges=1000)
    learned = [model.vocabulary[merge.id].decode() for merge in model.merges]
    assert vocabulary[len(vocabulary) - len(learned) :] == learned
    assert len(vocabulary) + 1 == len(model.vocabulary)  # which has [UNK] too
    for word in (*words, "abc", "caaé"):
        assert cut(model, word).split() == textbook.encode(word, vocabulary)


def test_the_courses_example():
    trainer = WordPieceTrainer(HUGS, wordpiece_settings(None))
    assert spelled(trainer, trainer.scores.most_frequent()) == (b"##u", b"##g", 20, 36, 20)
    winners, seconds = [], []
    for _ in range(3):
        winner, second = trainer.scores.best(2)
        winners.append((*spelled(trainer, winner)[:2], winner.score))
        seconds.append(second.score)
        trainer.step()
    assert winners == [
        (b"##g", b"##s", Fraction(1, 20)),
        (b"h", b"##u", Fraction(1, 36)),
        (b"hu", b"##gs", Fraction(1, 15)),
    ]
    assert seconds[1] == Fraction(1, 36)
    cuts = [cut(trainer.model(), word) for word in ("hug", "bugs", "mug", "bum")]
    assert cuts == ["hu ##g", "b ##u ##gs", "[UNK]", "[UNK]"]


def test_the_third_merge_that_the_course_prints_scores_less():
    trainer = WordPieceTrainer(HUGS, wordpiece_settings(None))
    trainer.step()
    trainer.step()
    assert (b"hu", b"##g", 10, 15, 15) in [
        spelled(trainer, row) for row in trainer.scores.best(9)[1:]
    ]


@pytest.mark.slow
@settings(max_examples=200)
@given(corpora | marked, any_settings().map(wordpiece_settings))
def test_every_step_agrees_with_the_naive_trainer(corpus, chosen):
    assert_agrees_with_the_oracle(corpus, chosen)


@pytest.mark.slow
@pytest.mark.parametrize("ties", ["first", "frequent_word", "greatest"])
def test_a_long_run_agrees_with_the_naive_trainer(ties):
    chosen = Settings(base="chars", split="words", ties=ties, min_count=1)
    assert_agrees_with_the_oracle(sample("story.txt")[:1200], chosen)


def test_scores_too_close_for_floats_are_told_apart():
    many = 10**18
    trainer = WordPieceTrainer({"ab": many + 1, "cd": many}, wordpiece_settings(None))
    assert 1 / (many + 1) == 1 / many
    assert spelled(trainer, trainer.scores.best(1)[0])[:2] == (b"c", b"##d")


@given(marked, marked)
def test_typed_marks_are_text(corpus, text):
    chosen = Settings(split="words", min_count=1)
    model = WordPieceTrainer(count_words(corpus, chosen), chosen).finish()
    assert len(set(model.vocabulary)) == len(model.vocabulary)
    for word in f"{corpus} {text}".split():
        ids = model.encode_word(word)
        assert b"".join(map(model.text_of, ids)) == word.encode()
        assert [model.continues(token) for token in ids] == [False] + [True] * (len(ids) - 1)
        assert model.unknown_id not in ids


def test_a_character_is_known_only_where_it_was_seen():
    trainer = WordPieceTrainer({"ab": 1}, wordpiece_settings(None))
    assert trainer.vocabulary == [b"a", b"##b", b"[UNK]"]
    assert trainer.alphabet.encode("bba") == [2, 1, 2]
    assert trainer.alphabet.encode("ab") == [0, 1]


def test_progress_is_told_of_each_merge():
    calls = []
    WordPieceTrainer(HUGS, Settings(max_merges=2)).finish(lambda *call: calls.append(call))
    assert calls == [(1, 2), (2, 2)]


@pytest.mark.parametrize(("ties", "left"), [("greatest", b"e"), ("smallest", b"a")])
def test_a_tie_can_go_by_spelling(ties, left):
    chosen = Settings("chars", ties=ties, min_count=1)
    trainer = WordPieceTrainer({"cd": 1, "ef": 1, "ab": 1}, chosen)
    assert spelled(trainer, trainer.scores.best(1)[0])[0] == left


def test_the_unknown_token_is_not_added_twice():
    assert wordpiece_settings(Settings(special_tokens=("[UNK]", "<s>"))).special_tokens == ("<s>",)
