"""The main job in WebKit and Firefox: the pair and the charts are really visible."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import other_browsers
from tests.server import running_app

# An element can have a size and still be clipped away by its parent, so ask an observer.
COUNT_VISIBLE = """const [selector, done] = arguments;
const hosts = [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")];
const found = [document, ...hosts.flatMap((host) => host.shadowRoot ?? [])]
    .flatMap((root) => [...root.querySelectorAll(selector)]);
const observer = new IntersectionObserver((entries) => {
    observer.disconnect();
    const shows = ({ intersectionRatio, intersectionRect }) =>
        intersectionRatio > 0.95 && intersectionRect.height > 5;
    done(entries.filter(shows).length);
});
if (found.length) found.forEach((each) => observer.observe(each));
else done(0);"""
IS_ZOOMED_IN_ONE_ROW = """
const zoom = document.querySelector("[data-testid=stMain]")?.style.getPropertyValue("--zoom");
const tops = [...document.querySelectorAll("svg.marks")].map((s) => s.getBoundingClientRect().top);
return Number(zoom) > 1.3 && tops.length === 3 && new Set(tops).size === 1;"""


@pytest.fixture(scope="module")
def app():
    with running_app() as running:
        yield running.url


@pytest.fixture(scope="module", params=other_browsers.NEEDS)
def driver(request, unavailable):
    if missing := other_browsers.missing_for(request.param):
        unavailable(f"needs {' and '.join(missing)} on PATH")
    with getattr(other_browsers, request.param)() as opened:
        opened.set_window_size(1280, 820)
        yield opened


def wait_to_see(driver, selector, at_least=1):
    WebDriverWait(driver, 40, 0.1).until(
        lambda _: driver.execute_async_script(COUNT_VISIBLE, selector) >= at_least,
        f"{selector} is not visible",
    )


@pytest.mark.parametrize("load", range(2))  # a fault of layout may show in only some loads
@pytest.mark.parametrize(("example", "step"), [("story", 0), ("story", 21), ("japanese", 40)])
def test_the_next_pair_is_visible_at_first_and_after_a_step(driver, app, example, step, load):
    driver.get(f"{app}/?example={example}&step={step}")
    wait_to_see(driver, ".column [data-next-pair]")
    ActionChains(driver).send_keys(Keys.ARROW_RIGHT).perform()
    wait_to_see(driver, f".listed [data-step='{step + 1}']")
    wait_to_see(driver, ".column [data-next-pair]")
    wait_to_see(driver, "[data-watched] .chip", 5)
    wait_to_see(driver, "[data-reason] .fresh")


def test_compare_opens_on_three_charts(driver, app):
    driver.get(f"{app}/compare?example=story")
    # WebKit's observer does not see the shapes inside an SVG.
    wait_to_see(driver, "[data-testid=stVegaLiteChart] svg.marks", 3)
    bars = driver.find_elements("css selector", ".mark-rect.role-mark path")
    assert [bar.rect["width"] > 5 for bar in bars] == [True] * 8


def test_projected_charts_are_enlarged_and_whole(driver, app):
    driver.get(f"{app}/compare?projector=true")
    # The charts are drawn first, and zoomed a moment later.
    WebDriverWait(driver, 40, 0.1).until(
        lambda _: driver.execute_script(IS_ZOOMED_IN_ONE_ROW), "the charts are not zoomed in a row"
    )
    wait_to_see(driver, "[data-testid=stVegaLiteChart] svg.marks", 3)


def test_a_projected_stepper_is_whole(driver, app):
    driver.get(f"{app}/?example=story&step=9&projector=true")
    wait_to_see(driver, ".column [data-next-pair]")
    wait_to_see(driver, ".bars li", 8)
