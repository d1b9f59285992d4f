from unittest.mock import MagicMock

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_session_storage import MemorySessionStorage

from bpe.app.server.session import drop_departed_sessions


def test_expired_sessions_are_dropped_from_streamlits_store(monkeypatch):
    store = MemorySessionStorage(ttl_seconds=0)
    monkeypatch.setattr(Runtime, "_instance", None)
    Runtime(RuntimeConfig("app.py", MagicMock(), MagicMock(), session_storage=store))
    store.save(MagicMock())
    assert [drop_departed_sessions(), drop_departed_sessions()] == [True, False]
