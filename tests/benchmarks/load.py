"""The server under a class, and under the largest inputs: on loopback, and bounded."""

import asyncio
import random
from contextlib import contextmanager
from statistics import median, quantiles
from threading import Event, Thread

import psutil

from bpe.app.server import limits
from tests.benchmarks.browser import browser_on_the_app, paste
from tests.benchmarks.visitor import visiting
from tests.browser.driving import download, go_to
from tests.server import running_app

VISITORS = 100
ARRIVAL_SECONDS = 10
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
        actions = [(visitor.paste, corpus), (visitor.pause_at, 5), (visitor.pause_at, 12)]
        for action, argument in [*actions, (visitor.open, "compare")]:
            await asyncio.sleep(thinking)
            await action(argument)
        if "vega_lite_chart" not in visitor.elements:
            visitor.errors.append("Compare drew no chart")
        return visitor


def whole_class(corpus):
    """100 visitors arrive within 10 s, paste 5 KB each, step, pause twice and open Compare"""
    stride = max(1, (len(corpus) - 5000) // (VISITORS + 1))
    texts = [corpus[index * stride :][:5000] for index in range(VISITORS + 1)]

    async def lesson(server):
        await student(server, texts.pop(), thinking=0)  # the teacher has warmed the server
        delays = (index * ARRIVAL_SECONDS / VISITORS for index in range(VISITORS))
        return await asyncio.gather(*map(student, [server] * VISITORS, texts, delays))

    with running_app() as server, watching_memory(server) as sizes:
        visitors = asyncio.run(lesson(server))
        cpu_seconds = sum(psutil.Process(server.pid).cpu_times()[:2])
    waits = [wait for visitor in visitors for wait in visitor.waits]
    print(
        f"  {len(waits)} responses, {sum(len(visitor.errors) for visitor in visitors)} errors: "
        f"median {median(waits):.2f} s, 95% within {quantiles(waits, n=20)[-1]:.2f} s; "
        f"server at most {max(sizes):.0f} MB, {cpu_seconds:.1f} s of CPU since it started"
    )


def at_the_limits(corpus):
    chance = random.Random(0)
    symbols, most = limits.BASE_SYMBOLS, f"max_merges={limits.MERGES}"
    words = corpus.split()
    prose = " ".join(chance.choices(words, k=limits.CORPUS_BYTES // 3)).encode()
    return {
        "5 MB of words": (prose[: limits.CORPUS_BYTES].decode(errors="ignore"), most),
        "1.5 MB unsplit": (prose[:symbols].decode(errors="ignore"), f"{most}&split=none"),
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
            f"slowest page {max(heavy.waits[2:]):.1f} s, "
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
        page.get_by_role("button", name="Save and export").click()
        for tab in ("Save", "Hugging Face", "tiktoken", "CSV"):
            page.get_by_role("tab", name=tab).click()
            file = download(page, "Download").path()
            print(
                f"  {tab}: {file.stat().st_size / 1e6:.1f} MB; server at most {max(sizes):.0f} MB"
            )
