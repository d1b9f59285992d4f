import pytest
from streamlit.testing.v1 import AppTest

from tests.support import ROOT


@pytest.fixture
def open_page():
    def opened(page="merges", **parameters):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        app.query_params.update(parameters)
        app.run()
        if page != "merges":
            app.switch_page(f"pages/{page}.py").run()
        assert not app.exception
        return app

    return opened
