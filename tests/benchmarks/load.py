"""The server under a class, and under the largest inputs: on loopback, and bounded."""

import asyncio
import random
import time
from contextlib import contextmanager
from statistics import median, quantiles
from threading import Event, Thread

import psutil

from bpe_explorer.server import limits
from tests.benchmarks.browser import browser_on_the_app, paste
from tests.benchmarks.visitor import visiting
from tests.browser.driving import download, go_to
from tests.server import running_app

VISITORS = 300
ARRIVAL_SECONDS = 30
LARGE_PASTES = 20
LEFT_SECONDS = 120
THINKING_SECONDS = 2
OTHER_PAGES = ["compare", "encode", "vocabulary", "languages", "practice"]
IDEOGRAPHS = [chr(code) for code in range(0x4E00, 0x9FA0)]


@contextmanager
def watching_memory(server):
    """Yields a list that gathers the server's resident size in MB."""
    process, sizes, stop = psutil.Process(server.pid), [], Event()

    def watch():
        while not stop.wait(0.02):
            sizes.append(process.memory_info().rss / 1e6)

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        stop.set()
        watcher.join()


async def student(server, corpus, delay=0, thinking=THINKING_SECONDS):
    await asyncio.sleep(delay)
    async with visiting(server) as visitor:
        await visitor.open("")
        actions = [(visitor.paste, corpus), (visitor.report_step, 5), (visitor.report_step, 12)]
        for action, argument in [*actions, (visitor.open, "compare")]:
            await asyncio.sleep(thinking)
            await action(argument)
        if "vega_lite_chart" not in visitor.elements:
            visitor.errors.append("Compare drew no chart")
        return visitor


def whole_class(corpus):
    """300 visitors arrive within 30 s, paste 5 KB each, report two steps and open Compare"""
    stride = max(1, (len(corpus) - 5000) // (VISITORS + 1))
    texts = [corpus[index * stride :][:5000] for index in range(VISITORS + 1)]
    lecture(
        warm_up=lambda server: student(server, texts.pop(), thinking=0),
        arrive=lambda server, delay: student(server, texts.pop(), delay),
    )


def one_link(_corpus):
    """300 visitors open one link to Python's manual within 30 s; nobody has trained on it yet"""

    async def follow(server, delay=0, query="example=python-manual&step=700"):
        await asyncio.sleep(delay)
        async with visiting(server) as visitor:
            await visitor.open("", query)
            if "bpe_stepper" not in visitor.elements:
                visitor.errors.append("no stepper")
            await asyncio.sleep(ARRIVAL_SECONDS - delay if delay else 0)
            return visitor

    lecture(warm_up=lambda server: follow(server, query=""), arrive=follow)


def lecture(warm_up, arrive):
    def cpu_seconds(server):
        return sum(psutil.Process(server.pid).cpu_times()[:2])

    async def hall(server):
        delays = (index * ARRIVAL_SECONDS / VISITORS for index in range(VISITORS))
        return await asyncio.gather(*(arrive(server, delay) for delay in delays))

    with running_app() as server, watching_memory(server) as sizes:
        asyncio.run(warm_up(server))  # the teacher came first
        before = cpu_seconds(server)
        visitors = asyncio.run(hall(server))
        spent = cpu_seconds(server) - before
    waits = [wait for visitor in visitors for wait in visitor.waits]
    print(
        f"  {len(waits)} responses, {sum(len(visitor.errors) for visitor in visitors)} errors: "
        f"median {median(waits):.2f} s, 95% within {quantiles(waits, n=20)[-1]:.2f} s; "
        f"server at most {max(sizes):.0f} MB, {1000 * spent / len(waits):.0f} ms of CPU a response"
    )


def prose(corpus, seed=0):
    """5 MB of the corpus's words, in random order."""
    words = random.Random(seed).choices(corpus.split(), k=limits.CORPUS_BYTES // 3)
    return " ".join(words).encode()[: limits.CORPUS_BYTES].decode(errors="ignore")


def large_pastes(corpus):
    """20 visitors each paste a different 5 MB at once, and then a bystander pastes the corpus"""
    texts = [prose(corpus, seed) for seed in range(LARGE_PASTES)]

    async def paster(server, text, delay, everyone):
        await asyncio.sleep(delay)
        async with visiting(server) as visitor:
            await visitor.open("")
            await visitor.paste(text)
            visitor.was_told = visitor.shows("ahead of yours")
            await everyone.wait()
            return visitor

    async def crowd(server):
        await student(server, corpus[:5000], thinking=0)
        print(f"  At first: {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB")
        everyone = asyncio.Barrier(LARGE_PASTES + 1)
        pasters = [paster(server, text, 0, everyone) for text in texts]
        return await asyncio.gather(paster(server, corpus, 5, everyone), *pasters)

    with running_app() as server, watching_memory(server) as sizes:
        bystander, *others = asyncio.run(crowd(server))
        time.sleep(LEFT_SECONDS)
    print(
        f"  {sum(len(each.errors) for each in (bystander, *others))} errors; "
        f"{sum(each.was_told for each in others)} were told to wait, "
        f"the last for {max(each.waits[1] for each in others):.0f} s; "
        f"the bystander waited {bystander.waits[1]:.1f} s; server at most {max(sizes):.0f} MB, "
        f"and {sizes[-1]:.0f} MB {LEFT_SECONDS} s after they left"
    )


def at_the_limits(corpus):
    chance = random.Random(0)
    symbols, most = limits.BASE_SYMBOLS, f"max_merges={limits.MERGES}"
    words = prose(corpus)
    return {
        "5 MB of words": (words, most),
        "1.5 MB unsplit": (words.encode()[:symbols].decode(errors="ignore"), f"{most}&split=none"),
        "1.5 million ideographs, hardly a pair twice": (
            "".join(chance.choices(IDEOGRAPHS, k=symbols)),
            f"{most}&base=chars&min_count=1&ties=greatest",
        ),
    }


def largest_inputs(corpus):
    """inputs at the limits with 50,000 merges, then every page, while a second visitor works"""

    async def heavy_visitor(server, text, query):
        async with visiting(server) as visitor:
            await visitor.open("", query)
            await visitor.paste(text)
            for page in OTHER_PAGES:
                await visitor.open(page)
            return visitor

    async def both(server, text, query):
        await student(server, corpus[:5000], thinking=0)
        heavy = asyncio.create_task(heavy_visitor(server, text, query))
        others = []
        while not heavy.done() and len(others) < 100:
            others.append(await student(server, corpus[len(others) + 1 :][:5000], thinking=0.5))
        return await heavy, others

    for name, (text, query) in at_the_limits(corpus).items():
        with running_app() as server, watching_memory(server) as sizes:
            heavy, others = asyncio.run(both(server, text, query))
        waits = [wait for other in others for wait in other.waits]
        print(
            f"  {name}: trained in {heavy.waits[1]:.1f} s, "
            f"pages {' '.join(f'{wait:.1f}' for wait in heavy.waits[2:])} s, "
            f"progress {'shown' if heavy.saw_progress else 'NOT shown'}, "
            f"{sum(len(each.errors) for each in (heavy, *others))} errors; "
            f"server at most {max(sizes):.0f} MB; the other visitor waits "
            f"{median(waits):.2f} s, at worst {max(waits):.2f} s"
        )


def largest_downloads(_corpus):
    """each download of a tokenizer at the spelling limit, with no ASCII in its tokens"""
    passage = "".join(random.Random(0).choices(IDEOGRAPHS, k=50_000))
    with browser_on_the_app() as (page, server), watching_memory(server) as sizes:
        paste(page, f"{server.url}/?split=none&max_merges={limits.MERGES}", passage * 2)
        go_to(page, "Vocabulary")
        page.get_by_role("button", name="Save").click()
        for tab in ("Save", "Hugging Face", "tiktoken", "CSV"):
            page.get_by_role("tab", name=tab).click()
            file = download(page, "Download").path()
            print(
                f"  {tab}: {file.stat().st_size / 1e6:.1f} MB; server at most {max(sizes):.0f} MB"
            )
