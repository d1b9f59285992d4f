"""The core beside its peers, and beside itself on ten times the text."""

import contextlib
import io
import json
import time
import tracemalloc
from functools import partial
from statistics import median

import rustbpe
import sentencepiece
import tiktoken
import tokenizers
from subword_nmt.learn_bpe import learn_bpe
from tiktoken_ext.openai_public import o200k_base, r50k_pat_str

import bpe
from bpe.formats.huggingface.splitter import has_unknown_pattern

MERGES = 3840


def side_by_side(jobs, rounds, clock=time.perf_counter):
    """Median seconds. The jobs take turns, so a slow spell of the machine falls on them all."""
    seconds = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = clock()
            job()
            seconds[name].append(clock() - start)
    return {name: median(each) for name, each in seconds.items()}


def against_peers(corpus):
    """3,840 merges with the GPT-2 split, then encoding with them"""
    settings = bpe.Settings(split="gpt2", max_merges=MERGES)
    tokenizer = bpe.train(corpus, settings)
    lines = corpus.splitlines(keepends=True)

    def with_rustbpe():
        # Given lines, it splits them on every core.
        rustbpe.Tokenizer().train_from_iterator(
            iter(lines), 256 + MERGES, pattern=tokenizer.pattern
        )

    def with_sentencepiece():
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines),
            model_writer=io.BytesIO(),
            model_type="bpe",
            vocab_size=256 + MERGES,
            byte_fallback=True,
            hard_vocab_limit=False,
            minloglevel=2,
        )

    def with_subword_nmt():
        with contextlib.redirect_stderr(io.StringIO()):
            learn_bpe(io.StringIO(corpus), io.StringIO(), MERGES)

    trainers = {
        "ours": partial(bpe.train, corpus, settings),
        "rustbpe": with_rustbpe,
        "SentencePiece": with_sentencepiece,
    }
    report("train", side_by_side(trainers, rounds=7))
    # rustbpe uses every core, and a free host has less than one.
    on_one_core = {name: trainers[name] for name in ("ours", "rustbpe")}
    report("train, CPU", side_by_side(on_one_core, rounds=15, clock=time.process_time))

    ranks = {spelling: token for token, spelling in enumerate(tokenizer.model.vocabulary)}
    # Its own spelling of GPT-2's pattern is faster in its engine than the original.
    theirs = tiktoken.Encoding(
        "bpe", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={}
    )
    encoders = {
        "ours": partial(tokenizer.encode, corpus),
        "tiktoken": partial(theirs.encode_ordinary, corpus),
    }
    # Our first call also builds the tables of rules. No call keeps any text.
    report("encode, first call", side_by_side(encoders, rounds=1, clock=time.process_time))
    report("encode, later calls", side_by_side(encoders, rounds=15, clock=time.process_time))
    assert theirs.encode_ordinary(corpus) == tokenizer.encode(corpus)
    # Last, and once: it takes seconds on English, and minutes on a text without spaces.
    slow = {"ours": trainers["ours"], "subword-nmt": with_subword_nmt}
    report("train", side_by_side(slow, rounds=1))


def opening(_corpus):
    """GPT-4o's tokenizer, from its file on disk to its first tokens"""
    tiktoken.get_encoding("o200k_base")  # which downloads it, unless tiktoken has it already
    jobs = {
        "ours": lambda: bpe.from_tiktoken("o200k_base").encode("Hello world"),
        "tiktoken": lambda: tiktoken.Encoding(**o200k_base()).encode("Hello world"),
    }
    report("open", side_by_side(jobs, rounds=3, clock=time.process_time))


def published(corpus):
    """encoding with published vocabularies, beside their own libraries"""
    for name in "o200k_base", "cl100k_base":
        encode = tiktoken.get_encoding(name).encode_ordinary
        compare_encoders(name, bpe.from_tiktoken(name), encode, corpus)
    ours = bpe.from_hub("gpt2")
    theirs = tokenizers.Tokenizer.from_str(ours.to_huggingface())
    compare_encoders("GPT-2", ours, lambda text: theirs.encode(text).ids, corpus)

    large = corpus * (5_000_000 // len(corpus.encode()) + 1)
    jobs = {"ours": partial(ours.tokens, large), "encode": partial(ours.encode, large)}
    report("tokens() on 5 MB, GPT-2", side_by_side(jobs, rounds=1, clock=time.process_time))
    trained = bpe.train(corpus)
    jobs = {"ours": partial(trained.tokens, large), "encode": partial(trained.encode, large)}
    report("tokens() on 5 MB, trained", side_by_side(jobs, rounds=3, clock=time.process_time))

    # The empty group changes no match, but makes it a pattern that we do not know.
    known = bpe.train(corpus, split="gpt4")
    file = json.loads(known.to_huggingface())
    file["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"] += "(?:)"
    assert has_unknown_pattern(file["pre_tokenizer"])
    unknown, short, long = bpe.load(json.dumps(file)), corpus[:200], large[:2_000_000]
    assert unknown.encode(short) == known.encode(short)
    for text, rounds in (short, 21), (long, 1):
        seconds = side_by_side({"ours": partial(unknown.encode, text)}, rounds)["ours"]
        print(f"  {len(text):,} characters under an unknown pattern: {seconds * 1000:,.1f} ms")


def compare_encoders(name, ours, theirs, corpus):
    assert ours.encode(corpus) == theirs(corpus)
    jobs = {"ours": partial(ours.encode, corpus), "its library": partial(theirs, corpus)}
    report(name, side_by_side(jobs, rounds=5, clock=time.process_time))


def extending(corpus):
    """1,000 more merges, beside encoding the text and training 1,000 merges afresh"""
    for name, old in ("GPT-2", bpe.from_hub("gpt2")), ("GPT-4o", bpe.from_tiktoken("o200k_base")):
        extend = partial(bpe.extend, old, corpus, 1000, min_count=1)
        assert extend().vocab_size == old.vocab_size + 1000
        jobs = {
            "ours": extend,
            "both": lambda old=old: (old.encode(corpus), bpe.train(corpus, split="gpt2")),
        }
        report(name, side_by_side(jobs, rounds=5, clock=time.process_time))
        tracemalloc.start()
        kept = extend()
        kept.encode("Hello world")
        print(f"  {name}: the extension keeps {tracemalloc.get_traced_memory()[0] / 1e6:.1f} MB")
        tracemalloc.stop()


def report(work, seconds):
    ours = seconds.pop("ours")
    for peer, theirs in seconds.items():
        print(f"  {work}: {ours / theirs:.2f}x the time of {peer} ({ours:.3f} s, {theirs:.3f} s)")


def peak_memory(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def scaling(corpus):
    """up to 1 MB of the text against a tenth of that, 1,000 merges"""
    data = corpus.encode()[:1_000_000]
    texts = {"all": data, "tenth": data[: len(data) // 10]}
    texts = {name: part.decode(errors="ignore") for name, part in texts.items()}
    for split in ("none", "space"):
        settings = bpe.Settings(split=split)
        works = {
            "train": partial(bpe.train, settings=settings),
            "encode": bpe.train(texts["all"], settings).encode,
        }
        for work, function in works.items():
            jobs = {name: partial(function, text) for name, text in texts.items()}
            seconds = side_by_side(jobs, rounds=11, clock=time.process_time)
            memory = {name: peak_memory(job) for name, job in jobs.items()}
            print(
                f"  {work}, split={split}: {seconds['all'] / seconds['tenth']:.1f}x the time, "
                f"{memory['all'] / memory['tenth']:.1f}x the memory "
                f"({seconds['all']:.2f} s, {memory['all'] / 1e6:.0f} MB)"
            )
