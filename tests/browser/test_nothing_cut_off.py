"""On any text and any screen, each chip of the stepper's picture is whole, and Next is in view."""

import random
import re
from itertools import cycle
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.workspace import Workspace
from tests.browser.driving import expect_status, settle
from tests.support import sample

PHONE, PROJECTORS = [(390, 664)], [(1280, 720), (1024, 768)]
LANGUAGES = ("english", "japanese", "hindi", "arabic", "russian", "thai", "korean")
# An element can have its size and still be clipped by a parent, which only an observer tells.
CUT_OFF = """async (stepper) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const parts = ".scroller .chip:not([hidden]), [data-do=next], .reason, .onward button";
    const shown = [...stepper.querySelectorAll(parts)].filter((each) => each.checkVisibility());
    const entries = await new Promise((done) => {
        const observer = new IntersectionObserver((all) => (observer.disconnect(), done(all)));
        shown.forEach((each) => observer.observe(each));
    });
    const cut = entries.filter((each) => each.intersectionRatio < 0.98);
    return shown.length > 2 ? cut.map((each) => each.target.textContent) : ["no chips"];
}"""


def passages():
    chance = random.Random(1)
    for language, algorithm in zip(LANGUAGES, cycle(["bpe", "wordpiece", "unigram"])):
        text = sample(f"languages/training/{language}.txt")
        start, size = chance.randrange(len(text) // 2), chance.randrange(40, 400)
        space = Workspace({"algorithm": algorithm})
        space.use_corpus(Corpus(text[start : start + size]))
        yield pytest.param(f"/?{urlencode(space.link())}", id=f"{language}-{algorithm}-{size}")
    longest = {"example": "story", "watched": sample("languages/passage/hindi.txt")[:120]}
    yield pytest.param(f"/?{urlencode(longest)}", id="longest-sentence")
    for name in ("hugging-face-wordpiece", "hugging-face-unigram"):
        yield pytest.param(f"/?example={name}", id=name)
    text = {"text": "How many r's are in strawberry? " * 3}
    yield pytest.param(f"/encode?example=story&view=steps&{urlencode(text)}", id="encode")
    yield pytest.param("/learn?chapter=training", id="learn")


@pytest.mark.parametrize("address", list(passages()))
def test_the_picture_and_next_are_whole(visit, address):
    for screens, query in ((PHONE, ""), (PROJECTORS, "&projector=true")):
        page = visit(address + query, reduced_motion="reduce")
        expect_status(page, re.compile(" 0 of"))
        settle(page)
        for width, height in screens:
            page.set_viewport_size({"width": width, "height": height})
            if not (query or address.startswith("/?")):  # there it stands under other things
                page.locator(".screen").evaluate("it => it.scrollIntoView({ block: 'end' })")
            check_steps(page, f"{width}x{height}")


def check_steps(page, screen):
    stepper, slider, why = map(page.locator, (".stepper", ".slider", ".why"))
    last = int(slider.get_attribute("max"))
    for step in (last, max(0, last - 1), 0, min(1, last)):
        slider.fill(str(step))
        expect(page.locator(".views")).to_have_attribute("aria-busy", "false")
        assert stepper.evaluate(CUT_OFF) == [], (screen, step)
    why.click()
    assert stepper.evaluate(CUT_OFF) == [], (screen, "explained")
    why.click()
