import gzip
import re

import pytest
from playwright.sync_api import expect

import bpe
from bpe_explorer.practice.worksheet import compact_key
from tests.browser.driving import button, download, go_to, open_popover, settle, upload, violations
from tests.support import sample

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}


def expect_verdict(page, outcome, text=""):
    expect(page.locator(f"[data-verdict={outcome}]")).to_contain_text(text)


def check_homework(page, written):
    page.locator("textarea").last.fill(written)
    button(page, "Check").click()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_predicting_works_by_keyboard_and_keeps_score(visit, scheme):
    page = visit("/practice", color_scheme=scheme)
    page.locator(".gap").first.focus()
    page.keyboard.press("ArrowRight")  # o + w, which ties with l + o
    page.keyboard.press("Enter")
    expect_verdict(page, "right", "It ties with l + o")
    assert violations(page) == []
    page.keyboard.press("Enter")  # on Next
    expect(page.locator(".prompt")).to_contain_text("merge 2 of 4")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect_verdict(page, "wrong", "␣ + lo occurs twice.The winner, lo + w, occurs 4 times")
    expect(page.locator(".score")).to_have_text("Score: 1 of 2")
    assert violations(page) == []


@pytest.mark.parametrize("choice", ["algorithm=unigram", "own=1.101.114"])
def test_practice_is_on_greedy_bpe_whatever_the_merges_page_shows(visit, choice):
    page = visit(f"/practice?{choice}")
    page.locator(".gap").first.click()
    expect(page.locator("[data-verdict=right]")).to_have_text(
        "Right: l + o occurs 4 times, and no pair more often."
    )


def test_a_courses_conventions_apply_to_the_homework_under_any_algorithm(visit):
    page = visit("/practice?drill=homework&algorithm=unigram")
    expect(page.get_by_text("Practice checks BPE")).to_be_visible()
    check_homework(page, "(108, 111) -> 256")
    expect_verdict(page, "right")
    button(page, "Use a course's conventions").click()
    page.get_by_role("menuitem", name="Sennrich").click()
    expect(page.get_by_text("Practice checks BPE")).to_have_count(0)
    check_homework(page, "l o\nlo w\nlow e")
    expect_verdict(page, "right", "3 merges checked")
    assert "end_of_word=" in page.url


def test_a_double_click_is_one_answer_and_the_place_survives(visit):
    page = visit("/practice")
    page.locator(".gap").first.dblclick(delay=200)
    expect_verdict(page, "right")
    button(page, "Next").dblclick(delay=200)
    page.get_by_text("An exercise").click()
    expect(page.locator(".score")).to_have_text("Score: 0 of 0")
    settle(page)
    exercise = page.locator(".board").inner_text()
    for source in "The corpus", "An exercise":
        page.get_by_text(source, exact=True).click()
        settle(page)
    expect(page.locator(".board")).to_have_text(exercise, use_inner_text=True)
    page.get_by_text("The corpus", exact=True).click()
    expect(page.locator(".score")).to_have_text("Score: 1 of 1")
    go_to(page, "Merges")
    page.locator(".stepper").wait_for()
    page.go_back()
    expect(page.locator(".prompt")).to_contain_text("merge 2 of 4")
    settle(page)
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("merge 2 of 4")
    expect(page.locator(".score")).to_have_text("Score: 1 of 1")


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("example", ["story", "japanese", "dna"])
def test_a_long_corpus_is_asked_and_answered_without_scrolling(visit, example, viewport):
    page = visit(f"/practice?example={example}", viewport=viewport)
    for number in range(1, 4):
        expect(page.locator(".prompt")).to_contain_text(f"merge {number} of")
        expect(page.locator(".board")).to_be_in_viewport(ratio=1)
        expect(page.locator("[data-next-pair]")).to_have_count(0)
        page.locator(".gap").first.click()
        expect(page.locator("[data-verdict]")).to_be_in_viewport(ratio=1)
        expect(page.locator(".evidence")).to_be_in_viewport(ratio=1)
        assert page.locator(".board [data-next-pair]").count() > 0
        button(page, "Next").click()


def test_a_word_is_encoded_by_typing_or_by_clicking(visit):
    page = visit("/practice?example=sennrich&drill=encode", viewport=PHONE)
    expect(page.get_by_role("radio", name="Worksheet", exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_label("Word to encode").fill("lowest")
    page.get_by_label("type its tokens").fill("lo|w|est</w>")
    page.keyboard.press("Enter")
    expect_verdict(page, "wrong")
    page.locator(".gap").nth(1).click()
    settle(page)
    page.get_by_role("radio", name="Worksheet", exact=True).click()
    settle(page)
    page.get_by_role("radio", name="Encode by hand", exact=True).click()
    expect(page.locator(".gap[aria-pressed=true]")).to_have_count(5)
    button(page, "Check these").click()
    expect_verdict(page, "right", "low | est</w>")
    expect(page.locator("[data-verdict]")).to_be_in_viewport()
    assert violations(page) == []
    page.get_by_label("Word to encode").fill("newer")
    page.keyboard.press("Enter")
    expect(page.locator("[data-verdict]")).to_have_count(0)


def test_homework_has_three_verdicts_and_survives_a_reload(visit):
    page = visit("/practice?example=hugging-face&drill=homework")
    check_homework(page, "u g (20)\np u (17)")
    expect_verdict(page, "wrong", "Step 2 differs")
    check_homework(page, "Merges:\nu g\nthen u next to n")
    expect_verdict(page, "unread", "line 3")
    expect(page.get_by_text("Line 1, a heading: Merges:")).to_be_visible()
    assert violations(page) == []
    check_homework(page, "{('u', 'g'): 0, ('u', 'n'): 1}")
    expect_verdict(page, "right", "2 merges")
    settle(page)
    page.reload()
    expect_verdict(page, "right", "2 merges")


def test_the_table_scrolls_to_the_failing_step_and_a_phone_adds_no_capitals(visit):
    page = visit("/practice?example=dna&drill=homework")
    tokenizer = bpe.train(sample("dna.txt"), bpe.Settings("chars", "none"))
    pairs = [tuple(map(tokenizer.token_bytes, merge[:2])) for merge in tokenizer.merges]
    check_homework(page, repr([*pairs[:30], (b"?", b"?"), *pairs[31:50]]))
    expect_verdict(page, "unread", "at step 31")
    expect(page.locator(".dvn-scroller")).to_have_js_property("scrollTop", 32 * 28)
    expect(page.locator("textarea").last).to_have_attribute("autocapitalize", "off")


def test_the_verdict_follows_an_edit_of_the_table(visit):
    page = visit("/practice?example=hugging-face&drill=homework", viewport=LAPTOP)
    check_homework(page, "u g\nu p")
    expect_verdict(page, "wrong")
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 450, "y": 85})  # row 2, Right
    settle(page)
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill("n")
    page.keyboard.press("Enter")
    expect_verdict(page, "right", "2 merges")
    settle(page)
    page.reload()
    expect_verdict(page, "right", "2 merges")


def test_word_counts_are_mended_in_their_table(visit):
    page = visit("/practice?drill=homework", viewport=LAPTOP)
    button(page, "Corpus").click()
    page.get_by_role("tab", name="Word counts").click()
    page.get_by_label("A word and its count").fill("Exercise 2\nlow 5\nnew 2")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Line 1, a heading: Exercise 2")).to_be_visible()
    settle(page)
    count = page.get_by_test_id("stDataFrame").locator("td", has_text=re.compile("^5$"))
    expect(count).to_be_attached()
    page.get_by_test_id("stDataFrame").click(position={"x": 310, "y": 50})  # row 1, Count
    expect(count).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill("3")
    button(page, "Use these words").click(delay=80)
    expect(page.get_by_text("19 bytes")).to_be_visible()


def test_homework_offers_the_convention_that_it_follows(visit):
    page = visit("/practice?drill=homework")
    check_homework(page, "o w\nl ow")
    expect_verdict(page, "wrong", "Your whole list is what you get if a tie goes")
    button(page, "Use those settings").click()
    expect_verdict(page, "right", "Right: 2 merges")
    expect(page.locator("[data-rules]")).to_contain_text("sorts last by its bytes")


def test_a_class_is_marked_once_its_columns_are_clear_and_the_marks_stay(visit):
    page = visit("/practice?drill=worksheet")
    page.locator("input[type=file]").wait_for(state="attached")
    key = compact_key(range(7, 8)).decode("utf-8-sig").splitlines()
    text = f"Name,{key[0].replace('Sheet', 'Blatt')}\nZoë,{key[1]}\n=1+1,x"
    upload(page, "", "answers.csv.gz", gzip.compress(text.encode()))
    expect(page.get_by_text("First answer: Zoë")).to_be_visible()
    page.get_by_role("combobox", name="Sheet").click()
    page.get_by_role("option", name="Blatt").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("First answer: 7")).to_be_visible()
    upload(page, "", "marks.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
    expect(page.get_by_role("alert")).to_contain_text("marks.xls")
    page.get_by_role("radio", name="Beat greedy", exact=True).click()
    expect(page.locator(".board")).to_be_visible()
    go_to(page, "Merges")
    page.locator(".stepper").wait_for()
    go_to(page, "Practice")
    page.get_by_role("radio", name="Worksheet", exact=True).click()
    expect(page.get_by_text("Row 3, =1+1: This row has no answers.")).to_be_visible()
    table = page.get_by_role("region", name="Marks")
    expect(table.get_by_role("cell").last).to_have_text("This row has no answers.")
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    marks = download(page, "Marks as CSV").path().read_text("utf-8").splitlines()
    assert marks[1].startswith('2,"Zoë",7,8,4,')
    assert marks[2].startswith('3,"\'=1+1",')


def test_a_link_for_students_opens_the_sheet_without_its_key(visit):
    page = visit("/practice?drill=worksheet&seed=7")
    open_popover(page, "Link for students")
    page = visit(page.get_by_test_id("stCode").inner_text())
    expect(page.get_by_role("heading", name="BPE worksheet 7")).to_be_visible()
    settle(page)
    expect(page.get_by_text(re.compile("answer|key", re.I)).filter(visible=True)).to_have_count(0)
    button(page, "More practice").click()
    expect(page.locator(".prompt")).to_contain_text("merge 1 of 4")


def test_page_down_goes_on_and_an_exercises_link_still_starts_at_its_first_question(visit):
    page = visit("/practice?exercise=sheet-7-2&question=1&projector=true")
    expect(page.locator(".prompt")).to_contain_text("merge 2 of 4")
    for number, key in (3, "PageDown"), (4, "Space"):
        page.locator(".board .chip").first.click()
        expect(page.locator("[data-verdict]")).to_be_visible()
        page.keyboard.press(key)
        expect(page.locator(".prompt")).to_contain_text(f"merge {number} of 4")
    settle(page)
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("merge 4 of 4")
    expect(visit(page.url).locator(".prompt")).to_contain_text("merge 1 of 4")


def test_either_check_button_checks_the_gaps_that_were_clicked(visit):
    page = visit("/practice?drill=encode&word=low")
    for gap, outcome in enumerate(["wrong", "right"]):
        page.locator(".gap").nth(gap).click()
        expect(page.locator("[data-verdict]")).to_have_count(0)
        button(page, "Check").click()
        expect_verdict(page, outcome)


def test_greedy_can_be_beaten(visit):
    page = visit("/practice?drill=puzzle")
    button(page, "b + a").first.click()
    button(page, "ba + a").first.click()
    expect_verdict(page, "right", "leaves 4 tokens. Greedy leaves 5.")
    button(page, "Undo").click()
    expect(page.locator(".score")).to_have_text("6 tokens after 1 merge")


def test_a_worksheet_is_previewed_and_its_file_has_the_number_just_typed(visit, tmp_path):
    page = visit("/practice?drill=worksheet")
    expect(page.get_by_role("heading", name="BPE worksheet 1")).to_be_visible()
    page.get_by_label("First sheet").fill("42")
    download(page, "Answer key").save_as(tmp_path / "key.html")
    expect(page.get_by_role("heading", name="BPE worksheet 42")).to_be_visible()
    key = visit((tmp_path / "key.html").as_uri())
    expect(key.locator("h1")).to_have_text("BPE answer key 42")
    assert violations(key, "html") == []
    assert key.pdf().count(b"/Type /Page\n") == 1
