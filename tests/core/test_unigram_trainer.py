from collections import Counter
from math import exp
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe import InputError, Settings, train_unigram
from bpe.text.split import count_words
from bpe.trained_tokenizer import TrainedTokenizer
from bpe.unigram import textbook
from bpe.unigram.initial_vocabulary import LONGEST_WORD, stretches
from bpe.unigram.rounds import LISTED
from bpe.unigram.trainer import EM_PASSES, UnigramTrainer, unigram_settings
from tests.support import MULTILINGUAL, any_settings, corpora, sample

HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
DEFAULT = unigram_settings(None)
tables = st.dictionaries(st.text("aaabbé", min_size=1, max_size=5), st.integers(1, 9), max_size=5)
bases = st.sampled_from(["chars", "bytes"])


def test_the_courses_example():
    trainer = UnigramTrainer(HUGS, DEFAULT, simplified=True)
    first = next(trainer.rounds())
    assert set(trainer.vocabulary) == set(b"h u g hu ug p pu n un b bu s hug gs ugs".split())
    costs = {trainer.vocabulary[cost.token]: cost for cost in first.going + first.staying}
    assert costs[b"ug"].probability == pytest.approx(20 / 210)
    assert round(first.loss, 1) == 169.8
    assert round(costs[b"hug"].added_loss, 1) == 23.5
    assert costs[b"pu"].added_loss == 0
    model = trainer.model()
    assert round(exp(model.lattice("pug").best.log_prob), 6) == 0.007710
    assert round(exp(model.lattice("unhug").best.log_prob), 6) == 0.005442
    assert [trainer.vocabulary[token] for token in trainer.cut("unhug")] == [b"un", b"hug"]


@given(tables.filter(bool), st.integers(0, 6))
def test_training_agrees_with_the_textbook_version(words, extra):
    size = len(set("".join(words))) + extra
    plain = textbook.train(words, size)
    tokenizer = train_unigram(words, vocab_size=size + 1)  # the textbook has no <unk>
    fast = dict(zip(tokenizer.model.vocabulary, tokenizer.log_probs, strict=True))
    del fast[b"<unk>"]
    assert fast == pytest.approx(plain)
    for word in words:  # two cuts may be equally likely
        cut = tuple(map(tokenizer.token_bytes, tokenizer.encode(word)))
        likeliest = textbook.score(textbook.encode(word, plain), plain)
        assert textbook.score(cut, plain) == pytest.approx(likeliest)


@pytest.mark.slow
@given(tables, bases, st.integers(1, 3), st.integers(0, 4), st.booleans())
def test_every_round_agrees_with_a_list_of_all_cuts(words, base, min_count, kept, simplified):
    chosen = Settings(base=base, min_count=min_count, max_merges=kept)
    trainer = UnigramTrainer(words, chosen, simplified=simplified)
    spell, symbols = trainer.vocabulary.__getitem__, trainer.alphabet.spellings
    counts = {
        token: count for token, count in textbook.substrings(words).items() if count >= min_count
    }
    if simplified:
        texts = [word.encode() for word in words]
        counts = {t: n for t, n in counts.items() if any(t in text and t != text for text in texts)}
    counts |= {t: sum(word.encode().count(t) * n for word, n in words.items()) for t in symbols}
    assert sorted(trainer.vocabulary) == sorted(counts)
    log_probs, earlier = textbook.log_shares(counts), None
    for each in trainer.rounds():
        if simplified:
            log_probs = textbook.log_shares({token: counts[token] for token in log_probs})
        for _ in range(0 if simplified else EM_PASSES):
            log_probs = textbook.em_pass(words, log_probs)
        loss = textbook.loss(words, log_probs)
        assert each.loss == pytest.approx(loss)
        assert each.size == len(log_probs) + (base == "chars")

        prunable = log_probs.keys() - set(symbols)
        added = {token: textbook.loss(words, log_probs, token) - loss for token in prunable}
        cuts = {word: trainer.cut(word) for word in words}
        uses = Counter(token for word, cut in cuts.items() for token in cut * words[word])
        listed = each.going + each.staying
        cheapest = sorted(added.values())[: len(each.going) + LISTED]
        assert [cost.added_loss for cost in listed] == pytest.approx(cheapest, abs=1e-7)
        for token, *figures in listed:
            expected = [exp(log_probs[spell(token)]), uses[token], added[spell(token)]]
            assert figures == pytest.approx(expected, abs=1e-7)
            users, how_many = trainer.users(token, 9)
            assert how_many == len(users) == sum(token in cut for cut in cuts.values())
            lost = sum(
                count * (sum(map(trainer.log_prob, cut)) - sum(map(trainer.log_prob, without)))
                for _, count, cut, without in users
            )
            assert lost == pytest.approx(added[spell(token)], abs=1e-7)
        assert each.tokens == uses.total()

        earlier = earlier or cuts
        recut = [
            (w.encode(), n, earlier[w], cuts[w]) for w, n in words.items() if earlier[w] != cuts[w]
        ]
        assert each.recut == sorted(recut, key=lambda row: -row[1])
        assert each.recut_words == len(recut)
        earlier = cuts
        for cost in each.going:
            del log_probs[spell(cost.token)]
    assert len(prunable) <= kept
    assert all(cost.added_loss > 0 for cost in each.staying)


@given(tables, st.integers(0, 12))
def test_the_initial_tokens_are_the_most_frequent_substrings(words, most):
    with patch("bpe.unigram.trainer.FEWEST_INITIAL", most):
        trainer = UnigramTrainer(words, Settings(base="chars", min_count=1, max_merges=0))
    counts = textbook.substrings(words)
    ranked = sorted(counts, key=lambda token: (-counts[token], len(token.decode()), token))
    symbols = trainer.alphabet.spellings
    assert set(trainer.vocabulary) == {*symbols, *ranked[: len(symbols) + most]}


def test_the_initial_tokens_stop_at_the_limit_on_edges():
    with patch.multiple("bpe.unigram.initial_vocabulary", EDGES=6 + 5 + 4, EDGES_PER_CHARACTER=1):
        assert UnigramTrainer({"aaaaaa": 1}, DEFAULT).vocabulary == [b"a", b"aa", b"aaa"]


@pytest.mark.slow
@given(corpora, any_settings().map(unigram_settings), st.integers(0, 6))
def test_any_settings_give_a_model_of_the_size_asked_for(corpus, chosen, extra):
    words = count_words(corpus, chosen)
    seeded = UnigramTrainer(words, chosen)
    size = len(seeded.alphabet) + (chosen.base == "chars") + extra
    model = UnigramTrainer(words, chosen, size).finish()
    assert len(model.vocabulary) == min(size, len(seeded.model().vocabulary))
    assert set(seeded.alphabet.spellings) <= set(model.vocabulary)
    assert not words or sum(map(exp, model.log_probs)) == pytest.approx(1)
    for word in words:
        assert b"".join(model.vocabulary[t] for t in model.encode_word(word)) == word.encode()


@pytest.mark.slow
@pytest.mark.parametrize("base", ["chars", "bytes"])
def test_a_text_without_a_split_is_trained_on_in_stretches(base):
    text = sample("story.txt") + "吾輩は猫である" * 30 + MULTILINGUAL
    assert "".join(stretches(text)) == text
    assert max(map(len, stretches(text))) == LONGEST_WORD
    trainer = UnigramTrainer({text: 1}, Settings(base=base, split="none", max_merges=200))
    *_, last = trainer.rounds()
    assert trainer.has_long_words
    assert last.tokens == sum(len(trainer.cut(stretch)) for stretch in stretches(text))
    assert b"".join(trainer.vocabulary[token] for token in trainer.cut(text)) == text.encode()


def test_a_typed_unknown_token_is_text():
    text = "<unk> <unk> a<unk>"
    model = UnigramTrainer(count_words(text, DEFAULT), DEFAULT, 40).finish()
    tokenizer = TrainedTokenizer(model, DEFAULT)
    assert model.unknown_id not in tokenizer.encode(text)
    assert tokenizer.decode(tokenizer.encode(text)) == text
    assert tokenizer.encode("zz") == [model.unknown_id]


def test_a_marker_becomes_the_space_before_a_word():
    assert unigram_settings(Settings(split="words", end_of_word="_")) == Settings(split="space")


def test_special_tokens_count_towards_the_size():
    chosen = unigram_settings(Settings(base="chars", special_tokens=("<s>", "<unk>")))
    assert chosen.special_tokens == ("<s>",)
    assert unigram_settings(Settings(special_tokens=("<unk>",))).special_tokens == ("<unk>",)
    assert TrainedTokenizer(UnigramTrainer(HUGS, chosen, 12).finish(), chosen).vocab_size == 12


@pytest.mark.parametrize(
    ("size", "message"),
    [(7, "8 or more"), (-1, "or more"), (None, "whole"), (9.0, "whole"), (True, "whole")],
)
def test_an_impossible_size_is_refused(size, message):
    with pytest.raises(InputError, match=message):
        train_unigram(HUGS, DEFAULT, vocab_size=size)


def test_progress_is_told_of_each_round():
    calls = []
    UnigramTrainer(HUGS, DEFAULT, 10).finish(lambda *call: calls.append(call))
    assert calls == [(done, len(calls)) for done in range(1, len(calls) + 1)]
    assert len(calls) > 1


def test_by_default_a_word_seen_once_can_be_a_token():
    assert UnigramTrainer({"ab": 1}, unigram_settings(None), 4).finish().vocabulary[-1] == b"ab"


def test_a_round_estimates_by_em_and_prunes_a_fifth():
    trainer = UnigramTrainer(HUGS, DEFAULT, vocab_size=8)
    log_probs = textbook.log_shares(textbook.substrings(HUGS))
    for _ in range(EM_PASSES):
        log_probs = textbook.em_pass(HUGS, log_probs)
    first = next(trainer.rounds())
    assert first.loss == pytest.approx(textbook.loss(HUGS, log_probs))
    assert first.size == len(log_probs) + 1
    sizes = [each.size - 8 for each in UnigramTrainer(HUGS, DEFAULT, vocab_size=8).rounds()]
    assert sizes == [12, 10, 8, 7, 6, 5, 4, 3, 2, 1, 0]


def test_without_a_size_only_tokens_in_use_are_kept_and_the_likeliest_is_first():
    trainer = UnigramTrainer(HUGS, DEFAULT)
    assert not trainer.has_long_words
    *_, last = trainer.rounds()
    assert trainer.model().vocabulary[8:] == [b"pun", b"hug", b"pug", b"hugs", b"bun"]
    users, how_many = trainer.users(trainer.vocabulary.index(b"pun"), 9)
    assert ([use[:2] for use in users], how_many, last.size) == ([(b"pun", 12)], 1, 13)
    assert len(UnigramTrainer(HUGS, DEFAULT, 15).finish().vocabulary) == 15


def test_of_two_equal_tokens_the_longer_goes_first():
    trainer = UnigramTrainer({"abcd": 1}, DEFAULT, vocab_size=5, simplified=True)
    first = next(trainer.rounds())
    assert [len(trainer.vocabulary[cost.token]) for cost in first.going] == [3]
