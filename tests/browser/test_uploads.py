import json

from playwright.sync_api import expect

from tests.browser.driving import corpus_box, open_popover, settle, upload


def choose(page, box, option):
    settle(page)
    page.get_by_role("combobox", name=box).click()
    page.get_by_role("option", name=option).click()


def test_a_data_file_is_read_by_its_field_and_another_can_be_chosen(visit):
    page, record = visit(), json.dumps({"**by**": "Åke", "text": "hyvää päivää"})
    upload(page, "Import", "chat.jsonl", f"{record}\n{record}".encode())
    expect(corpus_box(page)).to_have_value("hyvää päivää\nhyvää päivää")
    expect(page.get_by_role("combobox", name="Which field")).to_have_value("text")
    choose(page, "Which field", "**by**")
    expect(corpus_box(page)).to_have_value("Åke\nÅke")
    choose(page, "Which field", "The whole file")
    expect(corpus_box(page)).to_have_value(f"{record}\n{record}")


def test_several_files_are_taken_together_or_not_at_all(visit):
    def send(texts):
        settle(page)
        page.locator("input[type=file]").set_input_files(
            [
                {"name": f"{at}.txt", "mimeType": "text/plain", "buffer": text.encode()}
                for at, text in enumerate(texts)
            ]
        )

    page, chapters = visit(), [f"chapter {number}" for number in range(12)]
    open_popover(page, "Import")
    expect(page.get_by_text("MB per file")).to_be_hidden()
    send(chapters)
    expect(corpus_box(page)).to_have_value("\n".join(chapters))
    send(["low", "a" * 5_000_001])
    expect(page.get_by_role("alert")).to_contain_text("1.txt goes past that")
    expect(corpus_box(page)).to_have_value("\n".join(chapters))


def test_a_damaged_file_is_refused_by_its_line_until_its_bad_bytes_are_replaced(visit):
    page = visit()
    upload(page, "Import", "book.txt", "Rücken\nKäfer\n".encode() + b"caf\xe9")
    expect(page.get_by_role("alert")).to_contain_text("book.txt: Line 3 is not in UTF-8")
    choose(page, "Encoding", "bad bytes replaced")
    expect(corpus_box(page)).to_have_value("Rücken\nKäfer\ncaf\ufffd")
