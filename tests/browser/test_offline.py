import re

from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    chips,
    choose_option,
    download,
    expect_status,
    paste,
)
from tests.server import running_app
from tests.support import sample


def test_the_offline_copy_steps_with_the_server_stopped(visit, tmp_path):
    with running_app() as own:
        page = visit(own.url)
        paste(page, "<!-- <script> </script> </script>")
        choose_option(page, "Last step")
        final = chips(page).all_text_contents()
        choose_option(page, "First step")
        download(page, "Offline copy").save_as(tmp_path / "copy.html")
    copy = visit((tmp_path / "copy.html").as_uri(), offline=True)
    button(copy, "Next merge").click()
    expect_status(copy, re.compile("Merge 1 of"))
    choose_option(copy, "Last step")
    expect(chips(copy)).to_have_text(final)
    assert "␣</script>" in final


def test_a_long_paste_trains_and_is_offered_as_an_offline_copy(visit, tmp_path):
    page = visit()
    paste(page, sample("story.txt") * 3)
    expect_status(page, "Merge 0 of 1,000")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("alert").first).to_contain_text("no room for the corpus")
    expect(page.get_by_text("holds only steps 0 to 500 of 1,000")).to_be_visible()
    download(page, "Offline copy").save_as(tmp_path / "copy.html")
    copy = visit((tmp_path / "copy.html").as_uri())
    choose_option(copy, "Last step")
    expect_status(copy, "Merge 500 of 1,000")
    expect(copy.locator("[data-reason]")).to_contain_text("offline copy ends here")


def test_the_offline_copy_hides_the_answer_and_has_a_projectors_keys(visit, tmp_path):
    page = visit("/?example=story&hide_answer=true")
    download(page, "Offline copy").save_as(tmp_path / "copy.html")
    copy = visit((tmp_path / "copy.html").as_uri(), offline=True)
    expect(button(copy, "Reveal")).to_be_visible()
    copy.get_by_label("Projector").check()
    copy.get_by_label("Sentence to watch").press("PageDown")
    copy.locator(".bars li").nth(1).click()
    expect(copy.locator(".column h2")).to_contain_text("300 times")
    button(copy, "Options").click()
    copy.keyboard.press("Escape")  # closes the menu only
    expect(button(copy, "Last step")).to_be_hidden()
    expect(copy.get_by_label("Projector")).to_be_checked()
    copy.get_by_label("Sentence to watch").press("Escape")
    expect(copy.locator(".projector")).to_have_count(0)
    expect(copy.get_by_label("Projector")).not_to_be_checked()
