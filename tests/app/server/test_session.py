import weakref

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner import RerunData, RerunException

from bpe.errors import InputError
from bpe_explorer.server import session
from bpe_explorer.server.session import NOTHING_CHANGED, Session, guarded


@pytest.fixture
def current(monkeypatch):
    visitor = Session()
    monkeypatch.setattr(session.st, "session_state", {"session": visitor})
    return visitor


def test_a_refusal_stays_until_an_action_changes_something(current):
    def refuse():
        raise InputError("No.")

    guarded(refuse)()
    guarded(lambda: NOTHING_CHANGED)()
    assert current.message == "No."
    guarded(lambda: None)()
    assert current.message is None


@pytest.mark.usefixtures("current")
def test_a_finished_action_is_freed_without_a_collection():
    def action():
        pass

    guarded(action)()
    alive = weakref.ref(action)
    del action
    assert alive() is None


@pytest.mark.usefixtures("current")
@pytest.mark.parametrize(("widgets", "tries"), [(WidgetStates(), 2), (None, 1)])
def test_an_action_is_done_again_only_if_the_browser_cut_it_short(widgets, tries):
    rerun, calls = RerunException(RerunData(widget_states=widgets)), []

    def action():
        calls.append(action)
        if len(calls) == 1:
            raise rerun

    with pytest.raises(RerunException) as raised:
        guarded(action)()
    assert (raised.value, len(calls)) == (rerun, tries)
