"""A class that types, uses several models, or brings patterns of its own."""

import asyncio
import time
from urllib.parse import urlencode

import psutil

from bpe_explorer.picker.names import OFFERS
from tests.benchmarks.load import FOUR_MODELS, prose, spread, student, watching
from tests.benchmarks.visitor import visiting
from tests.server import running_app

KEY_SECONDS = 0.2
SENTENCE_KEYS = 50
SIX_MODELS = [
    "gpt2",
    "roberta-base",
    "pythia-70m",
    "bert-base-uncased",
    "t5-small",
    "xlm-roberta-base",
]
HARMLESS, RUNAWAY = r"\p{L}+|\p{N}+|\s+|\S", r"(a|aa)+$|\s+|\S"


async def typist(server, model, text, delay=0):
    """Types a key every 200 ms, with one edit in flight, and rests after each sentence."""
    await asyncio.sleep(delay)
    async with visiting(server) as visitor:
        await visitor.open("encode", f"tokenizer={model}")
        visitor.lags = []  # from each key to the tokens that include it
        for first in range(0, len(text), SENTENCE_KEYS):
            sentence = "> " + text[first : first + SENTENCE_KEYS]
            start, shown = time.perf_counter(), 0
            while shown < len(sentence):
                await asyncio.sleep(start + shown * KEY_SECONDS - time.perf_counter())
                typed = max(shown + 1, int((time.perf_counter() - start) / KEY_SECONDS) + 1)
                typed = min(typed, len(sentence))
                await visitor.edit(sentence[:typed])
                now = time.perf_counter() - start
                visitor.lags += [now - key * KEY_SECONDS for key in range(shown, typed)]
                shown = typed
            await visitor.edit(sentence, is_typing=False)
        return visitor


def typing_class(corpus, models, size, keys):
    async def newcomer(server):
        await asyncio.sleep(keys * KEY_SECONDS / 2)
        async with visiting(server) as visitor:
            await visitor.open("")
            return visitor

    async def hall(server):
        for model in models:
            await typist(server, model, "a")
        await student(server, corpus[:5000], thinking=0)
        texts = (corpus[index * keys :][:keys] for index in range(size))
        typists = (
            typist(server, models[index % len(models)], text, delay=10 * index / size)
            for index, text in enumerate(texts)
        )
        return await asyncio.gather(newcomer(server), *typists)

    with (
        running_app() as server,
        watching(server) as sizes,
        watching(server, psutil.Process.num_threads) as threads,
    ):
        late, *typists = asyncio.run(hall(server))
    print(
        f"  {size} typists on {', '.join(OFFERS[name].label for name in models)}: "
        f"tokens behind by "
        f"{spread([lag for each in typists for lag in each.lags])}; a newcomer waits "
        f"{late.waits[0]:.2f} s; at most {max(threads)} threads and {max(sizes):.0f} MB"
    )


def live_typing(corpus):
    """60 visitors each type a key every 200 ms for a minute, while a newcomer arrives"""
    typing_class(corpus, ["gpt2"], size=60, keys=300)


def mixed_models(corpus):
    """30 visitors type on six models, and then on four large ones"""
    for models in (SIX_MODELS, FOUR_MODELS):
        typing_class(corpus, models, size=30, keys=100)


def own_patterns(corpus):
    """ten books are pasted under a harmless pattern; then one visitor's pattern runs away"""

    async def paster(server, pattern, text):
        async with visiting(server) as visitor:
            await visitor.open("", urlencode({"pattern": pattern}))
            await visitor.paste(text, is_refused=pattern == RUNAWAY)
            return visitor

    async def hall(server):
        await student(server, corpus[:5000], thinking=0)
        pasters = [paster(server, HARMLESS, f"{index} {corpus}") for index in range(10)]
        print(f"  All {len(await asyncio.gather(*pasters))} harmless pastes were taken")
        text = ("a" * 60 + "b " + prose(corpus))[:4_900_000]
        runaway, others = asyncio.create_task(paster(server, RUNAWAY, text)), []
        while not runaway.done():
            others.append(await student(server, corpus[len(others) + 1 :][:5000], thinking=0.1))
        slow = await runaway
        print(
            f"  The runaway pattern was refused after "
            f"{slow.waits[1]:.1f} s; another visitor waited at most "
            f"{max(wait for each in others for wait in each.waits):.2f} s"
        )

    with running_app() as server:
        asyncio.run(hall(server))
