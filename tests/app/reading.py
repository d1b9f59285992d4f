"""What a page shows under AppTest."""

import html
import json
import re

from streamlit.dataframe_util import convert_arrow_bytes_to_pandas_df

from bpe.settings import Settings
from bpe_explorer.corpus import links
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.corpus.scene import Scene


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
