"""What bpe_explorer/server relies on in Streamlit. Raise its cap in pyproject.toml once these pass.

Also of this kind: test_nothing_lost.py (reconnecting, history), and in test_corpus.py the diverted
pastes and the renewed widgets.
"""

import inspect
import re

import pytest
from playwright.sync_api import expect
from streamlit import delta_generator
from streamlit.runtime import app_session

from bpe_explorer.server.bundles import APP
from tests.browser.driving import (
    corpus_box,
    download,
    go_to,
    open_popover,
    paste_at_the_caret,
    pick_example,
    reload,
    replies_held_back,
    settle,
)
from tests.server import FROM_THE_CLONE, running_app

PHONE = {"width": 390, "height": 700}


def style(element, name, pseudo=None):
    return element.first.evaluate(
        "(element, [name, pseudo]) => getComputedStyle(element, pseudo)[name]", [name, pseudo]
    )


def test_streamlit_still_uses_what_is_patched_to_save_time():
    assert "config.get_options_for_section(" in inspect.getsource(app_session)
    assert "if not _use_warning_has_been_displayed" in inspect.getsource(delta_generator)


def test_a_deep_link_as_a_servers_first_request_runs_inside_the_shell(visit):
    with running_app() as fresh:
        page = visit(f"{fresh.url}/practice")
        expect(page).to_have_title("Practice · BPE Explorer")


SLOW_APP = """import threading, streamlit
streamlit.progress(0)
with streamlit.spinner("Still busy"):
    threading.Event().wait()"""
NOTE_TEST_IDS = """window.testIds = new Set();
new MutationObserver(() => {
    for (const each of document.querySelectorAll("[data-testid]")) testIds.add(each.dataset.testid);
}).observe(document, { childList: true, subtree: true });"""


def test_every_test_id_in_our_scripts_and_styles_is_in_the_app(visit, tmp_path):
    code = "".join(file.read_text(encoding="utf-8") for file in APP.glob("*/web/*.*s"))
    relied_on = set(re.findall(r'data-testid(\^?)="?([\w-]+)', code))
    assert len(relied_on) > 10
    page = visit()
    page.add_init_script(NOTE_TEST_IDS)
    reload(page)
    corpus_box(page).fill("low lower")
    page.get_by_test_id("InputInstructions").wait_for(state="attached")
    page.keyboard.press("Control+Enter")
    settle(page)
    pick_example(page, "Wikipedia")
    for menu in ("Share", "Settings", "Import"):
        open_popover(page, menu)
        if menu == "Import":
            page.get_by_role("tab", name="Word counts").click()
            page.get_by_test_id("stDataFrame").wait_for()
        page.keyboard.press("Escape")
        settle(page)
    for name in ("Languages", "Learn", "Compare"):
        go_to(page, name)
    page.get_by_role("radio", name="Vocabulary size").click()
    settle(page)
    page.set_viewport_size(PHONE)
    page.get_by_test_id("stExpandSidebarButton").click()
    go_to(page, "Practice")
    seen = page.evaluate("[...testIds]")
    (tmp_path / "slow.py").write_text(SLOW_APP)  # no wait of ours is sure to last long enough
    with running_app((*FROM_THE_CLONE[:-1], "slow.py"), folder=tmp_path) as slow:
        page.goto(slow.url)
        page.get_by_text("Still busy").wait_for()
        seen += page.evaluate("[...testIds]")
    missing = [
        name
        for is_prefix, name in relied_on
        if not any(each.startswith(name) if is_prefix else each == name for each in seen)
    ]
    assert not missing


def test_the_styles_find_their_elements(visit):
    page = visit("/practice?drill=homework", color_scheme="dark")
    settle(page)
    assert style(page.get_by_test_id("stMainBlockContainer"), "maxWidth") == "1560px"
    assert style(page.locator("h1"), "paddingTop") == "0px"
    expect(page.locator("[class*=st-key-exchange_]")).to_have_css("display", "none")
    check = page.get_by_role("button", name="Check", exact=True)
    assert style(check, "color") == "rgb(17, 21, 28)"
    open_popover(page, "Settings")
    assert style(page.get_by_test_id("stCaptionContainer"), "opacity") == "0.78"
    assert style(page.get_by_test_id("stPopoverBody"), "colorScheme") == "dark"


def test_the_styles_of_the_first_screen_find_their_elements(visit):
    page = visit()
    settle(page)
    assert style(page.locator(".st-key-definition h1"), "display") == "inline"
    assert style(page.get_by_test_id("stTextArea"), "flexDirection") == "row"
    assert style(corpus_box(page), "height") == "45px"
    page.get_by_role("button", name="Examples").click()
    assert style(page.get_by_role("menu").locator("strong"), "position") == "absolute"
    expect(page.get_by_role("menuitem").last).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("address", ["/encode", "/vocabulary?example=story", "/practice"])
def test_a_phone_has_no_tab_or_view_off_the_edge(visit, address):
    page = visit(address, viewport=PHONE)
    choices = page.locator("[role=tab], [role=radio]")
    expect(choices.nth(4)).to_be_attached()
    settle(page)
    expect(page.locator(".st-key-enter_projector")).to_be_hidden()  # so the styles have arrived
    ends = choices.evaluate_all("all => all.map((each) => each.getBoundingClientRect().right)")
    assert max(ends) <= PHONE["width"]


def test_a_phone_names_the_drawer_and_closes_it_after_a_choice(visit):
    page = visit(viewport=PHONE)
    assert style(page.get_by_test_id("stExpandSidebarButton"), "content", "::after") == '"Pages"'
    page.get_by_test_id("stExpandSidebarButton").click()
    go_to(page, "Compare")
    expect(page.get_by_test_id("stSidebar")).not_to_be_in_viewport()


def test_a_wait_says_what_it_is_for_and_then_goes(visit):
    page = visit()
    app = page.get_by_test_id("stApp")
    with replies_held_back(page):
        paste_at_the_caret(page, "low lower " * 3000)
        assert style(app, "content", "::after") == '"Reading your text…"'
    expect(page.get_by_text("30,000 bytes")).to_be_visible()
    settle(page)
    assert style(app, "content", "::after") == "none"


def test_the_copy_button_shows_unasked_and_copies(visit):
    page = visit("/?example=dna", viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    open_popover(page, "Share")
    copy = page.get_by_test_id("stCode").get_by_role("button")
    assert copy.evaluate("button => button.checkVisibility({ opacityProperty: true })")
    copy.click()
    assert page.evaluate("navigator.clipboard.readText()").endswith("?example=dna")


def test_a_table_offers_no_csv_of_its_own(visit):
    page = visit()
    open_popover(page, "Import")
    page.get_by_role("tab", name="Word counts").click()
    page.get_by_test_id("stDataFrame").first.hover()
    expect(page.get_by_label("Download as CSV").first).to_be_attached()
    expect(page.get_by_label("Download as CSV").first).to_be_hidden()


def test_escape_keeps_what_was_typed_in_a_popover(visit):
    page = visit()
    open_popover(page, "Settings")
    page.get_by_label("End-of-word marker").press_sequentially("</w>")
    page.keyboard.press("Escape")
    expect(page.get_by_text("marker </w>")).to_be_visible()
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)


@pytest.mark.parametrize("press_ms", [0, 400])
def test_a_download_waits_for_the_edit_before_it(visit, press_ms):
    page = visit()
    open_popover(page, "Share")
    for word in ("quux", "zyzzyva"):
        corpus_box(page).fill(f"{word} {word}")  # not yet committed, and the popover stays
        with page.expect_download() as started:
            page.get_by_role("button", name="Offline copy").click(delay=press_ms)
        assert f'"{word}"' in started.value.path().read_text(encoding="utf-8")


def test_a_download_works_by_keyboard_and_comes_once(visit):
    page, files = visit(), []
    page.on("download", lambda file: files.append(file))
    download(page, "Offline copy")
    with page.expect_download():
        page.get_by_role("button", name="Offline copy").press("Enter")
    settle(page)
    assert len(files) == 2


def test_a_page_starts_at_its_top_and_back_returns_to_the_place_left(visit):
    page = visit("/learn?chapter=costs", viewport={"width": 1280, "height": 300})
    # While it still grows, the browser moves the scroll to keep the same text in sight.
    expect(page.locator(".mark-text.role-mark")).to_have_count(2)
    settle(page)
    scrolled = "top => Math.abs(document.querySelector('[data-testid=stMain]').scrollTop - top) < 2"
    page.get_by_test_id("stMain").evaluate("main => main.scrollTop = 500")
    go_to(page, "Compare")
    assert page.evaluate(scrolled, 0)
    page.go_back()
    expect(page).to_have_title(re.compile("Learn"))
    page.wait_for_function(scrolled, arg=500)


def test_a_control_on_two_pages_shows_its_value_on_the_second(visit):
    page = visit("/?example=wikipedia")
    expect(corpus_box(page)).to_have_value("aaabdaaabac")
    go_to(page, "Compare")
    open_popover(page, "Corpus")
    expect(corpus_box(page)).to_have_value("aaabdaaabac")
    go_to(page, "Merges")
    expect(corpus_box(page)).to_have_value("aaabdaaabac")
