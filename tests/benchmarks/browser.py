"""What a visitor waits for, in Chromium."""

import time
from contextlib import contextmanager
from statistics import median, quantiles

from msgspec import json
from playwright.sync_api import sync_playwright

from bpe import Settings
from bpe_explorer.recording.merging import record_training
from bpe_explorer.stepper.trace import BLOCK, Wanted, trace
from tests.browser.driving import choose_option, corpus_box, new_page
from tests.server import launch_chromium, running_app

CLICKS = 60
# The click is made as a frame begins, and the message arrives once that frame is painted.
TIME_ONE_CLICK = """button => new Promise(resolve => requestAnimationFrame(() => {
    const start = performance.now();
    button.click();
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now() - start);
    channel.port2.postMessage(null);
}))"""

SHOWS_A_NEW_RUN = """() => [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")]
    .map(host => host.shadowRoot?.querySelector(".status")?.textContent)
    .some(status => status && status != "Merge 0 of 4")"""


@contextmanager
def browser_on_the_app():
    with running_app() as server, sync_playwright() as playwright:
        page = new_page(launch_chromium(playwright), permissions=["clipboard-write"])
        yield page, server


def paste(page, url, corpus):
    """Seconds from the paste until the new corpus's first step shows."""
    page.goto(url)
    page.get_by_text("Merge 0 of 4", exact=True).wait_for()
    corpus_box(page).click()
    page.evaluate("text => navigator.clipboard.writeText(text)", corpus)
    page.keyboard.press("ControlOrMeta+A")
    page.wait_for_timeout(1000)
    start = time.perf_counter()
    page.keyboard.press("ControlOrMeta+V")
    page.keyboard.press("Control+Enter")
    # Looked for at every frame, since a locator backs off to twice a second.
    page.wait_for_function(SHOWS_A_NEW_RUN, timeout=120_000)
    return time.perf_counter() - start


def paste_to_first_step(corpus):
    """a paste until the first step shows, on a warm server that has not seen the text"""
    with browser_on_the_app() as (page, server):
        seconds = [paste(page, server.url, corpus + " " * attempt) for attempt in range(6)]
    print(f"  {median(seconds[1:]):.2f} s")


def click_to_paint(corpus):
    """one step of a run of up to 10,000 merges, and the processor time of the page's own thread"""
    with browser_on_the_app() as (page, server):
        paste(page, f"{server.url}/?max_merges=10000", corpus)
        for view in ("Where the pair is", "Running text", "Distinct words"):
            choose_option(page, view)
            print(f"  {view}:")
            for step in (5, min(5000, int(page.get_by_role("slider").get_attribute("max")) - 80)):
                time_steps(page, step)


def time_steps(page, step):
    page.get_by_role("slider").fill(str(step))
    page.wait_for_timeout(2000)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

    next_merge, waits, costs = page.get_by_label("Next merge").element_handle(), [], []
    for _ in range(CLICKS):
        before = worked()
        waits.append(next_merge.evaluate(TIME_ONE_CLICK))
        costs.append(worked() - before)
        page.wait_for_timeout(100)
    devtools.detach()
    print(f"    from merge {step:,}: {spread(waits)}; processor {spread(costs)}")


def spread(milliseconds):
    return f"median {median(milliseconds):.1f} ms, 95% {quantiles(milliseconds, n=20)[-1]:.1f} ms"


def block_cost(corpus):
    """the server's work for each block of steps, which visitors with one text share"""
    run = record_training(corpus, Settings())
    trace(run, 0, Wanted())
    costs, sizes = [], []
    for step in range(BLOCK, run.total, BLOCK):
        start = time.process_time()
        sizes.append(len(json.encode(trace(run, step - 1, Wanted()))))
        costs.append(1000 * (time.process_time() - start))
    start = time.process_time()
    json.encode(trace(run, BLOCK, Wanted()))
    again = 1000 * (time.process_time() - start)
    print(
        f"  first visitor: {spread(costs)}; others: {again:.1f} ms; {median(sizes) / 1000:.0f} KB"
    )
