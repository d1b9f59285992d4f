"""What a page shows under AppTest."""

import html
import json
import re
from typing import Literal, get_args, get_origin, get_type_hints

from streamlit.dataframe_util import convert_arrow_bytes_to_pandas_df
from streamlit.testing.v1 import AppTest

from bpe.settings import Settings
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.page_views import VIEWS
from bpe_explorer.corpus.scene import Scene
from tests.support import ROOT

VIEW_FIELDS = {name: kind for view in VIEWS.values() for name, kind in get_type_hints(view).items()}
# What tells one session from another, and is not on the screen.
OF_THE_SESSION = ("visit", "session", "start")


def opened_page(page="merges", /, **parameters):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.query_params.update(parameters)
    if page != "merges":
        app.switch_page(f"pages/{page}.py")
    assert not app.run().exception
    return app


def go_to(app, page):
    """Follows a link of the navigation, which has no query."""
    app.query_params.clear()
    assert not app.switch_page(f"pages/{page}.py").run().exception
    return app


def address(app):
    return {name: "".join(value) for name, value in app.query_params.items()}


def choices_of(name):
    """The values of a link parameter that has a fixed list of them."""
    return get_args(VIEW_FIELDS[name]) if get_origin(VIEW_FIELDS[name]) is Literal else ()


def screen(app):
    """All the figures of a page."""
    pictures = [
        json.loads(element.proto.bytes)
        for element in app.get("bidi_component")
        if element.proto.component_name != "bpe_page"
    ]
    for picture in filter(lambda each: isinstance(each, dict), pictures):
        for name in OF_THE_SESSION:
            picture.pop(name, None)
    tables = {title: data.to_csv() for title, data in charts(app).items()}
    return pictures, tables, words(app), [element.value for element in app.markdown]


def notices(app):
    bodies = (element.proto.body for element in app.get("html"))
    return " ".join(
        html.unescape(re.sub("<.*?>", "", body)) for body in bodies if 'role="alert"' in body
    )


def payloads(app, name):
    protos = (element.proto for element in app.get("bidi_component"))
    return [json.loads(proto.bytes) for proto in protos if proto.component_name == f"bpe_{name}"]


def corpus_box(app):
    return next(box for box in app.text_area if box.label == "Corpus")


def link_to(text, chosen):
    return links.to_parameters(Scene(Corpus(text), Settings(**chosen), text=text[:200]))


def words(app):
    """The findings, notes and notices of a page, as one text."""
    bodies = (element.proto.body for element in app.get("html"))
    shown = (body for body in bodies if not body.startswith("<style>"))
    return " ".join(html.unescape(re.sub("<.*?>", "", body)) for body in shown)


def charts(app):
    """Each chart's DataFrame, by its title."""
    protos = (element.proto for element in app.get("vega_lite_chart"))
    return {
        json.loads(proto.spec)["title"]["text"]: convert_arrow_bytes_to_pandas_df(
            proto.datasets[0].data.data
        )
        for proto in protos
    }


def bars(app, title="Token count"):
    """A bar chart's values, by their names."""
    return dict(charts(app)[title].iloc[:, :2].itertuples(index=False))
