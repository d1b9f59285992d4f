from playwright.sync_api import expect

from tests.browser.driving import button, expect_status
from tests.server import running_app


def test_a_stop_opens_projected_in_a_new_tab_under_any_address(visit):
    with running_app(environment={"STREAMLIT_SERVER_BASE_URL_PATH": "course/bpe"}) as app:
        page = visit(f"{app.url}/course/bpe/teach")
        with page.context.expect_page() as opening:
            page.get_by_role("link", name="Sennrich's example").click()
        expect_status(opening.value, "Merge 0 of 10")
        expect(button(opening.value, "Exit projector")).to_be_visible()
        assert opening.value.url.startswith(f"{app.url}/course/bpe/?")
