import math

from bpe.app.charts.figures import bar_cells


def shares(*arguments, **options):
    return [cell.share for cell in bar_cells(*arguments, **options)]


def test_bars_share_one_scale_and_a_missing_figure_has_none():
    assert shares([5, 20, math.nan], ["5", "20", "–"]) == [0.25, 1, 0]
    assert shares([9, 99], log=True) == [0.5, 1]
    assert shares([0, 0]) == [0, 0]
    assert [cell.text for cell in bar_cells([1234])] == ["1,234"]


def test_a_lossy_figure_is_drawn_to_scale_until_it_would_flatten_the_others():
    assert shares([1, 2], lossy=[False, True]) == [0.5, 1]
    assert shares([1, 100], lossy=[False, True]) == [1, 100]
    assert shares([1, 100], lossy=[True, True]) == [0.01, 1]
