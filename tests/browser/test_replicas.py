from shutil import which

from playwright.sync_api import expect

from tests.browser.driving import corpus_box, download, settle, upload
from tests.replicas import running_replicas

SCRIPT_SIZES = """performance.getEntriesByType("resource")
    .filter((each) => each.name.endsWith(".js"))
    .reduce(({ sent, unpacked }, each) =>
        ({ sent: sent + each.encodedBodySize, unpacked: unpacked + each.decodedBodySize }),
        { sent: 0, unpacked: 0 })"""


def test_uploads_and_downloads_work_behind_the_documented_proxy(visit, unavailable):
    if not which("nginx"):
        unavailable("needs nginx")
    with running_replicas() as proxy:
        for number in range(6):  # so that both copies are very likely to be visited
            page, text = visit(proxy.url), f"banana bandana {number}"
            settle(page)
            upload(page, "Import", "mine.txt", text.encode())
            expect(corpus_box(page)).to_have_value(text)
            page.keyboard.press("Escape")
            assert "bandana" in download(page, "Offline copy").path().read_text(encoding="utf-8")
            scripts = page.evaluate(SCRIPT_SIZES)
            assert 0 < 3 * scripts["sent"] < scripts["unpacked"]
            page.goto("about:blank")
