import json

import altair as alt
import pytest

from bpe_explorer.charts.chart import table_of, table_to_csv


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "parameters"),
    [
        ("compare", {}),
        ("compare", {"part": "size"}),
        ("languages", {}),
        ("merges", {"own": "1.119.101"}),
    ],
)
def test_every_chart_is_valid_and_stands_alone(open_page, page, parameters):
    app = open_page(page, **parameters)
    app.session_state["fold_figures"] = True
    protos = [element.proto for element in app.run().get("vega_lite_chart")]
    assert protos
    for proto in protos:
        spec = json.loads(proto.spec)
        alt.LayerChart.validate(spec)
        assert "tooltip" in proto.spec
        assert any(name in " ".join(spec["title"]["subtitle"]) for name in ("Turtle", "passage"))
        assert spec["title"]["text"] in proto.alt


def test_a_download_has_no_nan_and_no_formula():
    table = table_of([{"Name": "=1+1.json", "Ratio": float("nan")}])
    assert table_to_csv(table).decode("utf-8-sig").splitlines()[1] == """"'=1+1.json",""" + '""'
