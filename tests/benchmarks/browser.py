"""What a visitor waits for, in Chromium."""

import random
import string
import time
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.driving import corpus_box
from tests.server import launch_chromium, running_app

# The click is made as a frame begins, and the message arrives once that frame is painted.
TIME_ONE_CLICK = """button => new Promise(resolve => requestAnimationFrame(() => {
    const start = performance.now();
    button.click();
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now() - start);
    channel.port2.postMessage(null);
}))"""


@contextmanager
def browser_on_the_app():
    with running_app() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(permissions=["clipboard-write"])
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
    page.locator(".stepper .text .note", has_text="On screen").wait_for(timeout=120_000)
    return time.perf_counter() - start


def paste_to_first_step(corpus):
    """a paste until the first step shows, on a warm server that has not seen the text"""
    with browser_on_the_app() as (page, server):
        seconds = [paste(page, server.url, corpus + " " * attempt) for attempt in range(6)]
    print(f"  {median(seconds[1:]):.2f} s")


def click_to_paint(corpus):
    """one step of a run of up to 10,000 merges"""
    time_steps(corpus)
    print("  With an opening of random characters, which stays in over 2,000 chips:")
    noise = random.Random(0).choices(string.ascii_letters + string.punctuation + " " * 9, k=3000)
    time_steps("".join(noise) + corpus)


def time_steps(corpus):
    with browser_on_the_app() as (page, server):
        paste(page, f"{server.url}/?max_merges=10000", corpus)
        reruns = []
        page.expose_function("countRerun", lambda: reruns.append(1))
        page.evaluate(
            """() => { const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (data) { countRerun(); send.call(this, data) } }"""
        )
        slider, button = page.get_by_role("slider"), page.get_by_label("Next merge")
        for step in (5, min(5000, int(slider.get_attribute("max")) - 20)):
            slider.fill(str(step))
            page.wait_for_timeout(2000)
            chips = page.locator(".sheet .chip").count()
            reruns.clear()
            times = []
            for _ in range(15):
                times.append(button.evaluate(TIME_ONE_CLICK))
                page.wait_for_timeout(100)
            print(
                f"  from merge {step:,}, {chips:,} chips: median {median(times):.1f} ms, "
                f"worst {max(times):.1f} ms, {len(reruns)} reruns in {len(times)} clicks"
            )
