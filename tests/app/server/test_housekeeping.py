from unittest.mock import MagicMock

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_session_storage import MemorySessionStorage

from bpe.app.server import cache
from bpe.app.server.housekeeping import sweep


def test_expired_sessions_are_dropped_from_streamlits_store(monkeypatch):
    store = MemorySessionStorage(ttl_seconds=0)
    monkeypatch.setattr(Runtime, "_instance", None)
    Runtime(RuntimeConfig("app.py", MagicMock(), MagicMock(), session_storage=store))
    cache.results.clear()
    store.save(MagicMock())
    assert [sweep(), sweep()] == [True, False]
