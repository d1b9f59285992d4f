"""From a click to the finished page, and from too much input to its refusal, in Chromium."""

import json
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import bpe
from bpe_explorer.server import limits
from tests.benchmarks.browser import browser_on_the_app, paste
from tests.benchmarks.load import prose
from tests.browser.driving import button, corpus_box, go_to, labelled, open_popover, settle

PAGES = ["Compare", "Encode", "Vocabulary", "Languages", "Practice", "Learn", "Merges"]

# A page is finished when its script has ended and a frame with its own chips has been painted.
TIME_A_PAGE = """link => new Promise(resolve => {
    const pictures = () => [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")]
        .flatMap(host => host.shadowRoot?.querySelector(".chip") ?? []);
    const earlier = new Set(pictures()), start = performance.now();
    const look = () => {
        const isDone = document.title.startsWith(link.textContent.trim())
            && document.querySelector("[data-test-script-state=notRunning]")
            && pictures().some(chip => !earlier.has(chip));
        if (isDone) setTimeout(() => resolve((performance.now() - start) / 1000));
        else requestAnimationFrame(look);
    };
    link.click();
    requestAnimationFrame(look);
})"""

# From a click or a key until three charts are painted with new values on their bars.
TIME_THE_BARS = """(control, action) => new Promise(resolve => {
    const values = () => [...document.querySelectorAll("[data-testid=stVegaLiteChart]")].slice(0, 3)
        .map(chart => chart.querySelector(".mark-text.role-mark")?.textContent);
    const earlier = values();
    let start = performance.now();
    addEventListener("keydown", () => (start = performance.now()), { once: true, capture: true });
    const look = () => {
        const isDone = values().filter((now, at) => now && now !== earlier[at]).length === 3;
        if (isDone) setTimeout(() => resolve((performance.now() - start) / 1000));
        else requestAnimationFrame(look);
    };
    if (action === "click") control.click();
    requestAnimationFrame(look);
})"""

# From a click until a frame is painted in which the open popover has some words.
TIME_UNTIL = """(control, words) => new Promise(resolve => {
    const start = performance.now();
    const look = () => {
        if (document.querySelector("[data-testid=stPopoverBody]")?.textContent.includes(words))
            setTimeout(() => resolve((performance.now() - start) / 1000));
        else requestAnimationFrame(look);
    };
    control.click();
    requestAnimationFrame(look);
})"""


def page_changes(corpus):
    """each page's first visit after a paste on a new server, and the median of five more"""
    seconds = {name: [] for name in PAGES}
    with browser_on_the_app() as (page, server):
        paste(page, server.url, corpus)
        for name in PAGES * 6:
            page.wait_for_timeout(700)
            link = page.get_by_role("link", name=name, exact=True).first
            seconds[name].append(link.evaluate(TIME_A_PAGE))
    for name, (first, *warm) in seconds.items():
        print(f"  {name}: {first:.2f} s at first, then {median(warm):.2f} s")


def charts(corpus):
    """Compare's three bar charts: at a server's first visit, at later ones, and after the slider"""
    with browser_on_the_app() as (page, server):
        paste(page, server.url, corpus)
        visits, moves = [], []
        for _ in range(6):
            go_to(page, "Merges")
            page.locator(".stepper").wait_for()
            page.wait_for_timeout(1000)
            link = page.get_by_role("link", name="Compare", exact=True).first
            visits.append(link.evaluate(TIME_THE_BARS, "click"))
        slider = page.get_by_role("slider", name="Number of BPE merges")
        for _ in range(9):
            page.wait_for_timeout(1000)
            timing = slider.evaluate_handle(f"slider => [({TIME_THE_BARS})(slider)]")
            slider.press("PageDown")
            moves.append(timing.evaluate("([seconds]) => seconds"))
    print(
        f"  {visits[0]:.2f} s at first, then {median(visits[1:]):.2f} s; "
        f"{median(moves):.2f} s after the slider"
    )


def share(corpus):
    """the first click on Share after a paste, until the link and all that is under it are drawn"""
    with browser_on_the_app() as (page, server):
        for text in corpus, prose(corpus):
            seconds = []
            for attempt in range(5):
                paste(page, server.url, text[attempt:])
                settle(page)
                seconds.append(labelled(page, "Share").evaluate(TIME_UNTIL, "This link reopens"))
                assert button(page, "Prepare an offline copy").is_visible()
            print(f"  {len(text.encode()):,} bytes: {median(seconds):.2f} s")


def saving(_corpus):
    """each of GPT-4o's files, from the click on its format until it can be downloaded"""
    endings = {"Hugging Face": "from_file", "transformers": "padding token", "CSV": "a formula"}
    with browser_on_the_app() as (page, server):
        page.goto(f"{server.url}/vocabulary?tokenizer=o200k_base")
        open_popover(page, "More")
        page.get_by_role("tab", name="Save").click()
        for tab, words in endings.items():
            settle(page)
            seconds = page.get_by_role("radio", name=tab).evaluate(TIME_UNTIL, words)
            with page.expect_download() as started:
                page.get_by_role("tabpanel").get_by_role("button", name="Download").click()
            size = started.value.path().stat().st_size
            assert size > limits.MB
            print(f"  {tab}: {seconds:.1f} s, {size / limits.MB:.1f} MB")


def refusals(_corpus):
    """input past a limit, until the page says so"""
    saved = json.loads(bpe.train("").to_json())
    saved["settings"]["max_merges"] = 670_000
    saved["merges"] = [[97 if rank == 0 else 255 + rank, 98, 2] for rank in range(670_000)]

    def report(name, page, start):
        page.get_by_role("alert").wait_for()
        print(f"  {name}: {time.perf_counter() - start:.2f} s")

    with browser_on_the_app() as (page, server), TemporaryDirectory() as folder:
        file = Path(folder, "saved.json")
        file.write_text(json.dumps(saved))
        pastes = {
            "A paste of over 5 MB": "low " * (limits.CORPUS_BYTES // 4 + 1),
            "A paste with too many base symbols": "a" * (limits.BASE_SYMBOLS + 1),
        }
        for name, text in pastes.items():
            page.goto(server.url)
            corpus_box(page).click()
            page.evaluate("text => navigator.clipboard.writeText(text)", text)
            settle(page)
            start = time.perf_counter()
            page.keyboard.press("ControlOrMeta+V")
            report(name, page, start)
        page.goto(f"{server.url}/vocabulary")
        open_popover(page, "More")
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(file)
        report("A saved tokenizer of 670,000 merges", page, start)
