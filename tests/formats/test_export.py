import base64
import json
from functools import partial

import pytest
import tiktoken
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.formats import saved
from bpe.formats.huggingface.writer import huggingface_file
from bpe.merging.trainer import Trainer
from bpe.settings import CHOICES
from bpe.text.split import count_words
from tests.support import MARKUP, MULTILINGUAL, corpora, sample


def ids_in_both_libraries(tokenizer, text):
    lines = map(str.split, tokenizer.to_tiktoken().splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in lines}
    theirs = tiktoken.Encoding(
        "ours", pat_str=tokenizer.pattern, mergeable_ranks=ranks, special_tokens={}
    )
    hugging_face = tokenizers.Tokenizer.from_str(tokenizer.to_huggingface())
    ids = hugging_face.encode(text).ids
    assert hugging_face.decode(ids) == tokenizer.decode(ids)
    return [ids, theirs.encode(text)]


@pytest.mark.parametrize("split", CHOICES["split"])
def test_real_libraries_give_our_ids_on_unseen_text(split):
    languages = ["english", "russian", "arabic", "hindi", "thai", "japanese"]
    corpus = "".join(sample(f"languages/training/{name}.txt") for name in languages)
    tokenizer = bpe.train(corpus + "12345 " * 9, bpe.Settings(split=split))
    text = "".join(sample(f"languages/passage/{name}.txt") for name in languages)
    text += MULTILINGUAL + MARKUP + sample("python_code.txt") + sample("emoji_chat.txt")
    assert ids_in_both_libraries(tokenizer, text) == [tokenizer.encode(text)] * 2


@given(corpora, corpora, st.sampled_from(CHOICES["split"]), st.sampled_from(CHOICES["ties"]))
def test_exports_are_exact_on_overlaps_and_ties(corpus, text, split, ties):
    tokenizer = bpe.train(corpus, bpe.Settings(split=split, ties=ties, min_count=1))
    assert ids_in_both_libraries(tokenizer, text) == [tokenizer.encode(text)] * 2


def test_the_download_is_the_same_document_without_escapes():
    tokenizer = bpe.train(MULTILINGUAL + MARKUP, bpe.Settings(min_count=1))
    file = huggingface_file(tokenizer).decode()
    assert json.loads(file) == json.loads(tokenizer.to_huggingface())
    assert "Ġ" in file
    assert tokenizer.to_huggingface().isascii()


@pytest.mark.parametrize("export", ["to_huggingface", "to_tiktoken"])
@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ({"base": "chars"}, "unseen character"),
        ({"split": "words", "end_of_word": "_"}, "marker"),
        ({"lowercase": True}, "lowercase"),
        ({"strip_punctuation": True}, "punctuation"),
    ],
)
def test_an_inexact_export_is_refused_with_the_reason(export, chosen, reason):
    with pytest.raises(bpe.InputError, match=reason):
        getattr(bpe.train("low low", bpe.Settings(**chosen)), export)()


@given(corpora, corpora, st.randoms(use_true_random=False))
def test_merges_chosen_by_hand_save_load_and_export(corpus, text, random):
    chosen = bpe.Settings(max_merges=12)
    trainer = Trainer(count_words(corpus, chosen), chosen)

    def any_pair():
        pairs = [pair[:2] for pair in trainer.tape.pairs()]
        return random.choice(pairs) if pairs else None

    merges = tuple(learned.merge for learned in trainer.run(any_pair))
    loaded = bpe.load(saved.to_json(trainer.tokenizer()))
    assert loaded.merges == merges
    assert ids_in_both_libraries(loaded, corpus + text) == [loaded.encode(corpus + text)] * 2


TRAINERS = {
    "bpe": bpe.train,
    "wordpiece": bpe.train_wordpiece,
    "unigram": partial(bpe.train_unigram, vocab_size=400),
}
marked = st.lists(st.sampled_from([*"aab  é#[", "##", "[UNK]", "<unk>", "<s>"]), max_size=20)


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", TRAINERS)
@given(marked, marked, st.sampled_from(CHOICES["split"]), st.sampled_from(CHOICES["base"]))
def test_each_algorithm_exports_saves_and_opens_again(algorithm, corpus, text, split, base):
    base = "bytes" if algorithm == "bpe" else base
    chosen = bpe.Settings(base, split, min_count=1, special_tokens=["<s>"])
    ours, text = TRAINERS[algorithm]("".join(corpus), chosen), "".join(text)
    theirs = tokenizers.Tokenizer.from_str(ours.to_huggingface())
    ids = ours.encode(text, special_tokens=True)
    assert theirs.encode(text).ids == ids
    assert theirs.get_vocab_size() == ours.vocab_size
    for file in ours.to_json(), ours.to_huggingface():
        assert bpe.load(file).encode(text, special_tokens=True) == ids
    if "#" not in text:
        assert theirs.decode(ids, skip_special_tokens=False) == ours.decode(ids)


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", TRAINERS)
@pytest.mark.parametrize("split", CHOICES["split"])
def test_transformers_gives_our_ids(tmp_path, algorithm, split):
    from transformers import PreTrainedTokenizerFast

    chosen = bpe.Settings(split=split, max_merges=200, special_tokens=["<|endoftext|>"])
    ours = TRAINERS[algorithm](sample("story.txt") + MULTILINGUAL * 2, chosen)
    path = tmp_path / "tokenizer.json"
    path.write_text(ours.to_huggingface())
    text = sample("python_code.txt")[:400] + "<|endoftext|>" + MULTILINGUAL + MARKUP
    theirs = PreTrainedTokenizerFast(tokenizer_file=str(path))
    assert theirs(text)["input_ids"] == ours.encode(text, special_tokens=True)


@pytest.mark.parametrize(
    ("own", "end", "pad"),
    [
        (["<\uff5cend▁of▁sentence\uff5c>", "<\uff5c▁pad▁\uff5c>", "<s>"], 0, 1),  # DeepSeek
        (["<|im_end|>", "<|vision_pad|>", "<|endoftext|>"], 2, 2),
        (["<PAD>", "<EOS_TOKEN>"], 1, 0),
        (["</s>", "<eos>", "<|end_of_text|>", "<|padding|>"], 2, 3),
        (["[PAD]", "[CLS]", "[SEP]"], 2, 0),
    ],
)
def test_a_tokenizers_own_end_and_padding_tokens_are_used(tmp_path, own, end, pad):
    bpe.train("low", special_tokens=own).save_pretrained(tmp_path)
    config = json.loads((tmp_path / "tokenizer_config.json").read_text())
    assert (config["eos_token"], config["pad_token"]) == (own[end], own[pad])
    assert list(bpe.load(tmp_path / "tokenizer.json").added_tokens.values()) == own


def test_a_pattern_of_ones_own_is_exported_with_it():
    ours = bpe.train(MULTILINGUAL * 2, bpe.Settings(pattern=r"\p{N}|\p{L}+|\s+|\S"))
    assert ids_in_both_libraries(ours, MULTILINGUAL) == [ours.encode(MULTILINGUAL)] * 2


@pytest.mark.parametrize("pattern", [r"\d{1,3}+|\D", r"^\s+|\S+|\s", r"(?s).{2}|."])
def test_a_pattern_that_the_library_reads_differently_is_refused(pattern):
    with pytest.raises(bpe.InputError, match="reads its pattern differently"):
        bpe.train("low", bpe.Settings(pattern=pattern)).to_huggingface()


def test_a_special_token_that_is_also_an_ordinary_one_is_refused():
    with pytest.raises(bpe.InputError, match="ordinary token too"):
        bpe.train("low", bpe.Settings(special_tokens=["|"])).to_huggingface()


@pytest.mark.parametrize("algorithm", ["wordpiece", "unigram"])
def test_only_bpe_has_a_rank_file(algorithm):
    with pytest.raises(bpe.InputError, match="only byte-level BPE"):
        TRAINERS[algorithm]("low", bpe.Settings()).to_tiktoken()
