import pytest

from tests.app.reading import opened_page


@pytest.fixture
def open_page():
    return opened_page
