"""The server under a class, and under the largest inputs: on loopback, and bounded."""

import asyncio
import random
import time
from contextlib import contextmanager
from shutil import which
from statistics import median, quantiles
from threading import Event, Thread

import psutil

from bpe_explorer.server import limits
from bpe_explorer.server.scheduling import QUEUED
from tests.benchmarks.browser import browser_on_the_app, paste
from tests.benchmarks.visitor import visiting
from tests.browser.driving import download, go_to, settle
from tests.replicas import running_replicas
from tests.server import running_app

VISITORS = 300
CLASS = 150
WARM_UPS = 6
ARRIVAL_SECONDS = 30
LARGE_PASTES = 20
LEFT_SECONDS = 120
THINKING_SECONDS = 2
OTHER_PAGES = ["compare", "encode", "vocabulary", "languages", "practice"]
FOUR_MODELS = ["o200k_base", "xlm-roberta-base", "cl100k_base", "gpt2"]
IDEOGRAPHS = [chr(code) for code in range(0x4E00, 0x9FA0)]


@contextmanager
def watching(server, measure=lambda process: process.memory_info().rss / 1e6):
    """Yields a list that gathers a measure of the server: by default, its resident size in MB."""
    process, sizes, stop = psutil.Process(server.pid), [], Event()

    def watch():
        while not stop.wait(0.02):
            sizes.append(measure(process))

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
        await asyncio.sleep(thinking)
        await visitor.paste(corpus)
        await asyncio.sleep(3 * thinking)  # stepping sends nothing
        await visitor.report_step(12)
        await visitor.open("compare")
        return visitor


def whole_class(corpus):
    """150 and then 300 visitors arrive within 30 s, paste 5 KB each, step, and open Compare"""
    for size in (CLASS, VISITORS):
        class_of(size, corpus)


def replicas(corpus):
    """the class of 300 on two copies of the app, behind the nginx configuration in the docs"""
    if which("nginx"):
        class_of(VISITORS, corpus, running_replicas)
    else:
        print("  Not measured: nginx is not installed.")


def class_of(size, corpus, running=running_app):
    stride = max(1, (len(corpus) - 5000) // (size + WARM_UPS))
    texts = [corpus[index * stride :][:5000] for index in range(size + WARM_UPS)]
    lecture(
        warm_up=lambda server: student(server, texts.pop(), thinking=0),
        arrive=lambda server, delay: student(server, texts.pop(), delay),
        size=size,
        running=running,
    )


def one_link(_corpus):
    """300 visitors open one link to Python's manual within 30 s; nobody has trained on it yet"""

    async def follow(server, delay=0, query="example=python-manual&step=700"):
        await asyncio.sleep(delay)
        async with visiting(server) as visitor:
            await visitor.open("", query)
            await asyncio.sleep(ARRIVAL_SECONDS - delay if delay else 0)
            return visitor

    lecture(warm_up=lambda server: follow(server, query=""), arrive=follow)


def lecture(warm_up, arrive, size=VISITORS, running=running_app):
    async def hall(server):
        delays = (index * ARRIVAL_SECONDS / size for index in range(size))
        return await asyncio.gather(*(arrive(server, delay) for delay in delays))

    with running() as server, watching(server) as sizes:
        for _ in range(WARM_UPS):  # the teacher came first, to each copy
            asyncio.run(warm_up(server))
        before = cpu_seconds(server)
        visitors = asyncio.run(hall(server))
        spent = cpu_seconds(server) - before
    waits = [wait for visitor in visitors for wait in visitor.waits]
    print(
        f"  {size} visitors: {spread(waits)}; a server has at most "
        f"{max(sizes):.0f} MB, and spends {1000 * spent / size:.0f} ms of CPU on each"
    )


def cpu_seconds(server):
    return sum(psutil.Process(server.pid).cpu_times()[:2])


def spread(waits):
    return f"median {median(waits):.2f} s, 95% within {quantiles(waits, n=20)[-1]:.2f} s"


def prose(corpus, seed=0):
    """5 MB of the corpus's words, in random order."""
    words = random.Random(seed).choices(corpus.split(), k=limits.CORPUS_BYTES // 3)
    return " ".join(words).encode()[: limits.CORPUS_BYTES].decode(errors="ignore")


def large_pastes(corpus):
    """with four models open, 20 visitors each paste 5 MB at once, and a bystander the corpus"""
    texts = [prose(corpus, seed) for seed in range(LARGE_PASTES)]

    async def paster(server, text, delay, everyone):
        await asyncio.sleep(delay)
        async with visiting(server) as visitor:
            await visitor.open("")
            await visitor.paste(text)
            visitor.was_told = visitor.shows(QUEUED)
            await everyone.wait()
            return visitor

    async def crowd(server):
        await student(server, corpus[:5000], thinking=0)
        for name in FOUR_MODELS:
            async with visiting(server) as teacher:
                await teacher.open("encode", f"tokenizer={name}")
                assert f"tokenizer={name}" in teacher.query
        print(f"  At first: {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB")
        everyone = asyncio.Barrier(LARGE_PASTES + 1)
        pasters = [paster(server, text, 0, everyone) for text in texts]
        return await asyncio.gather(paster(server, corpus, 5, everyone), *pasters)

    with running_app() as server, watching(server) as sizes:
        bystander, *others = asyncio.run(crowd(server))
        assert any(each.was_told for each in others)
        time.sleep(LEFT_SECONDS)
    print(
        f"  {sum(each.was_told for each in others)} were told to wait, "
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
        with running_app() as server, watching(server) as sizes:
            heavy, others = asyncio.run(both(server, text, query))
        waits = [wait for other in others for wait in other.waits]
        print(
            f"  {name}: trained in {heavy.waits[1]:.1f} s, "
            f"pages {' '.join(f'{wait:.1f}' for wait in heavy.waits[2:])} s, "
            f"progress {'shown' if heavy.saw_progress else 'NOT shown'}, "
            f"server at most {max(sizes):.0f} MB; the other visitor waits "
            f"{median(waits):.2f} s, at worst {max(waits):.2f} s"
        )


def largest_downloads(_corpus):
    """each download of a tokenizer at the spelling limit, with no ASCII in its tokens"""
    passage = "".join(random.Random(0).choices(IDEOGRAPHS, k=50_000))
    with browser_on_the_app() as (page, server), watching(server) as sizes:
        paste(page, f"{server.url}/?split=none&max_merges={limits.MERGES}", passage * 2)
        go_to(page, "Vocabulary")
        page.get_by_role("button", name="More").click()
        page.get_by_role("tab", name="Save").click()
        for tab in ("This app", "Hugging Face", "tiktoken", "CSV"):
            page.get_by_text(tab, exact=True).click()
            settle(page)
            file = download(page, "Download").path()
            print(
                f"  {tab}: {file.stat().st_size / 1e6:.1f} MB; server at most {max(sizes):.0f} MB"
            )
