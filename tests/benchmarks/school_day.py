"""Ordinary use for a long time, and a class that opens the lesson's links."""

import asyncio
import random
import re
from statistics import mean

from tests.app.reading import choices_of
from tests.benchmarks.load import OTHER_PAGES, cpu_seconds, spread, watching
from tests.benchmarks.visitor import visiting
from tests.server import running_app
from tests.support import ROOT

MINUTES = 15
PAGE_SECONDS = 4
MODELS = ["mine", "gpt2", "cl100k_base", "o200k_base", "bert-base-uncased", "t5-small"]
LARGE_MODELS = ["o200k_base", "cl100k_base", "xlm-roberta-base", "roberta-base", "gpt2"]
TABS = {
    "compare": ["part", "measure"],
    "encode": ["view"],
    "vocabulary": ["listing"],
    "languages": ["languages"],
    "practice": ["drill"],
}
FOLLOWERS, FOLLOWING_SECONDS = 100, 5


def ordinary_use(corpus):
    """for 15 minutes, one visitor a second pastes a text (every tenth a book) and opens 4 pages"""

    async def browse(server, index):
        await asyncio.sleep(index)
        chance = random.Random(index)
        start = chance.randrange(len(corpus) - 5000)
        text = corpus if index % 10 == 9 else corpus[start:][: chance.randint(500, 5000)]
        algorithm, model = chance.choice(["bpe", "wordpiece", "unigram"]), chance.choice(MODELS)
        async with visiting(server) as visitor:
            await visitor.open("", f"algorithm={algorithm}&tokenizer={model}")
            await visitor.paste(f"{index} {text}")
            for page in chance.sample(OTHER_PAGES, 4):
                await asyncio.sleep(PAGE_SECONDS)
                await visitor.open(page)
            await asyncio.sleep(PAGE_SECONDS)
        assert f"tokenizer={model}" in visitor.query or model == "mine"
        return visitor.waits

    async def day(server):
        return await asyncio.gather(*(browse(server, index) for index in range(60 * MINUTES)))

    with running_app() as server, watching(server) as sizes:
        waits = [wait for each in asyncio.run(day(server)) for wait in each]
        spent = cpu_seconds(server)
    part = len(sizes) // 5
    fifths = ", ".join(f"{mean(sizes[at * part :][:part]):.0f}" for at in range(5))
    print(f"  {spread(waits)}; {spent:.0f} s of CPU")
    print(f"  At most {max(sizes):.0f} MB; the mean of each fifth of the time: {fifths} MB")


def lesson_links(_corpus):
    """100 visitors open each link of docs/lesson.md within 5 s, after the teacher"""
    plan = (ROOT / "docs/lesson.md").read_text(encoding="utf-8")

    async def follow(server, page, query, delay=0):
        await asyncio.sleep(delay)
        async with visiting(server) as visitor:
            await visitor.open(page, query)
            return visitor.waits[0]

    async def hall(server, *link):
        delays = (index * FOLLOWING_SECONDS / FOLLOWERS for index in range(FOLLOWERS))
        return await asyncio.gather(*(follow(server, *link, delay) for delay in delays))

    with running_app() as server:
        for link in dict.fromkeys(re.findall(r"localhost:8501/(\w*)\??([^)\s]*)\)", plan)):
            asyncio.run(follow(server, *link))
            before = cpu_seconds(server)
            waits = asyncio.run(hall(server, *link))
            each = 1000 * (cpu_seconds(server) - before) / FOLLOWERS
            print(f"  /{'?'.join(link)}: {spread(waits)}; {each:.0f} ms of CPU each")


def models_in_view(_corpus):
    """Compare with five large models: the first visit, and an unchanged rerun"""

    async def compare(server):
        async with visiting(server) as visitor:
            await visitor.open("compare", f"compared={','.join(LARGE_MODELS)}")
            await visitor.rerun()
            return visitor.waits

    with running_app() as server, watching(server) as sizes:
        first, again = asyncio.run(compare(server))
    print(f"  {first:.1f} s, then {again:.2f} s; at most {max(sizes):.0f} MB")


def every_tab(corpus):
    """the first visit to each tab after a paste, under each algorithm and a model: the slowest"""

    async def visit(server, page, query):
        async with visiting(server) as visitor:
            await visitor.open("", query)
            await visitor.paste(corpus)
            await visitor.open(page)
            return {
                f"/?{query.partition('&')[0]}": visitor.waits[1],
                f"/{page}?{query}": visitor.waits[2],
            }

    waits = {}
    with running_app() as server:
        for choice in (
            "algorithm=bpe",
            "algorithm=wordpiece",
            "algorithm=unigram",
            "tokenizer=gpt2",
        ):
            for page, names in TABS.items():
                for tab in (f"{name}={each}" for name in names for each in choices_of(name)):
                    waits = asyncio.run(visit(server, page, f"{choice}&{tab}")) | waits
    slowest = sorted(waits, key=waits.get, reverse=True)[:8]
    print(f"  {len(waits)} screens: {spread(list(waits.values()))}")
    print("".join(f"  {waits[address]:.1f} s: {address}\n" for address in slowest), end="")
