"""Unigram beside SentencePiece's, and WordPiece beside our BPE."""

import io
from dataclasses import replace
from functools import partial

import sentencepiece

import bpe
from bpe.wordpiece.trainer import wordpiece_settings
from tests.benchmarks.library import peak_memory, report, side_by_side

TOKENS = 2000


def against_peers(corpus):
    """2,000 tokens or merges from four fifths of the text, measured on the last fifth"""
    cut = len(corpus) * 4 // 5
    training, held_out = corpus[:cut], corpus[cut:]
    unigram_beside_sentencepiece(training, held_out)
    for settings in (wordpiece_settings(None), bpe.Settings()):
        settings = replace(settings, max_merges=TOKENS)
        trainers = {
            "ours": partial(bpe.train_wordpiece, training, settings),
            "our BPE": partial(bpe.train, training, settings),
        }
        merges = " and ".join(f"{len(train().merges):,}" for train in trainers.values())
        work = f"WordPiece, {settings.base}, split={settings.split}, {merges} merges"
        report(work, side_by_side(trainers, rounds=5))


def unigram_beside_sentencepiece(training, held_out):
    def as_sentencepiece_reads(text):
        """It turns every run of whitespace into one space, and puts one in front."""
        return " " + " ".join(text.split())

    def with_ours():
        return bpe.train_unigram(as_sentencepiece_reads(training), vocab_size=TOKENS)

    def with_sentencepiece():
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(training.splitlines()),
            model_writer=model,
            model_type="unigram",
            vocab_size=TOKENS,
            character_coverage=1,
            minloglevel=2,
        )
        return sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())

    ours = len(with_ours().encode(as_sentencepiece_reads(held_out)))
    theirs = len(with_sentencepiece().encode(held_out))
    print(f"  Unigram: {ours / theirs:.3f}x the tokens of SentencePiece ({ours:,}, {theirs:,})")
    trainers = {"ours": with_ours, "SentencePiece": with_sentencepiece}
    report("Unigram", side_by_side(trainers, rounds=5))


def long_words(corpus):
    """1,000 tokens beyond the bytes, with and without a split"""
    for split in ("space", "none"):
        settings = bpe.Settings(split=split)
        trainers = {
            "BPE": partial(bpe.train, corpus, settings),
            "WordPiece": partial(bpe.train_wordpiece, corpus, settings),
            "Unigram": partial(bpe.train_unigram, corpus, settings, vocab_size=256 + 1000),
        }
        seconds = side_by_side(trainers, rounds=1)
        for name, train in trainers.items():
            print(
                f"  {name}, split={split}: {seconds[name] / seconds['BPE']:.1f}x the time of BPE "
                f"({seconds[name]:.1f} s, {peak_memory(train) / 1e6:.0f} MB)"
            )
