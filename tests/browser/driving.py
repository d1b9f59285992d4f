"""What a visitor does, and what they then see."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

OUR_MARKUP = "[data-testid=stBidiComponentIsolated], [data-testid=stHtml]"
# In Streamlit's protocol, a request to rerun begins with 0x5A. The message that a run has
# finished ends with 0x30 and a status, which is 2 if another run has taken over.
WATCH_RERUNS = """window.WebSocket = class extends WebSocket {
    constructor(...address) {
        super(...address);
        this.addEventListener("message", ({ data }) => {
            const [field, status] = new Uint8Array(data.slice(-2));
            if (data.byteLength < 200 && field === 0x30 && status !== 2) window.isAwaiting = false;
        });
    }
    send(bytes) {
        if (bytes[0] === 0x5a) window.isAwaiting = true;
        super.send(bytes);
    }
}"""
IS_SETTLED = """() => !window.isAwaiting && window.bpePage?.isIdle
    && !document.querySelector("[data-testid=stSkeleton]")"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose_option(page, name):
    """Presses one of the buttons behind the stepper's menu."""
    page.locator(".stepper .options").click()
    button(page, name).click()


def choose_algorithm(page, name):
    open_popover(page, "Settings")
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)
    page.keyboard.press("Escape")
    settle(page)


def project(page):
    settle(page)
    button(page, "Projector").click()
    expect(button(page, "Exit projector")).to_be_visible()
    settle(page)


def play_fastest(page):
    page.locator(".stepper .options").click()
    page.get_by_label("Speed").select_option(label="16×")
    button(page, "Play").click()


def corpus_box(page):
    return page.get_by_role("textbox", name="Corpus", exact=True)


def paste(page, text):
    corpus_box(page).fill(text)
    button(page, "Train").click()
    expect(page.get_by_text(f"{len(text.encode()):,} bytes")).to_be_visible()
    settle(page)


def paste_at_the_caret(page, text):
    corpus_box(page).click()
    page.keyboard.insert_text(text)


def labelled(page, name):
    """The button that shows this name. The arrow of a list is called Open too."""
    return page.get_by_role("button", name=name).filter(has_text=name).first


def open_popover(page, name):
    labelled(page, name).click()
    settle(page)


def pick_example(page, title):
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("menuitem", name=title).click()
    settle(page)


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    arrive_at(page, name)


def arrive_at(page, name):
    expect(page).to_have_title(f"{name} · BPE Explorer")
    settle(page)


def reload(page):
    """Waits for the stored work too. While that is put back, Streamlit holds some widgets twice."""
    page.reload()
    settle(page)


def new_page(browser, **options):
    """A page in a fresh context, on which `settle` can tell that a rerun is under way."""
    context = browser.new_context(**options)
    context.add_init_script(WATCH_RERUNS)
    return context.new_page()


def settle(page):
    """Waits until the server has answered all that the page has sent, and that is drawn."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    page.wait_for_function(IS_SETTLED)


def chart(page, title):
    return page.get_by_test_id("stVegaLiteChart").filter(has=page.get_by_text(title, exact=True))


def values(page, title="Token count"):
    """The figures that are written on a chart's bars or cells."""
    return chart(page, title).locator(".mark-text.role-mark:not(.remarks_marks) text")


@contextmanager
def replies_held_back(page):
    """Reloads the page on a network that delivers the server's replies only after the block."""
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(...address) {
                super(...address);
                this.addEventListener("message", (event) => {
                    if (!window.heldReplies) return;
                    event.stopImmediatePropagation();
                    heldReplies.push(() => this.dispatchEvent(new MessageEvent("message", event)));
                });
            }
        }"""
    )
    page.reload()
    page.locator(".stepper .status").wait_for()
    settle(page)
    page.evaluate("window.heldReplies = []")
    yield
    page.evaluate("const held = heldReplies; heldReplies = null; held.forEach((send) => send())")


def download(page, name):
    if name == "Offline copy" and not page.get_by_test_id("stPopoverBody").count():
        open_popover(page, "Share")
    if name == "Offline copy" and button(page, "Prepare an offline copy").count():
        button(page, "Prepare an offline copy").click()
        settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=name).first.click()
    return started.value


def upload(page, opener, name, data, tab=None):
    settle(page)  # until a rerun ends, the last upload's widget stands beside the new one
    if not page.locator("input[type=file]").count():
        labelled(page, opener).click()
    if tab:
        page.get_by_role("tab", name=tab).click()
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def expect_status(page, text):
    expect(page.locator(".stepper .status")).to_have_text(text)


def chips(page, kind=""):
    return page.locator(f".stepper .layout .chip{kind}")


def violations(page, context=OUR_MARKUP):
    results = Axe().run(page, context, {}).response
    assert any(rule["id"] == "color-contrast" for rule in results["passes"])
    return [
        (rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"])
        for rule in results["violations"]
    ]
