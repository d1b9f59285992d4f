from unittest.mock import MagicMock

import pytest
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.media_file_storage import MediaFileStorageError
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from bpe.app.server import files


def test_a_file_made_on_a_click_outlasts_other_visitors_reruns_and_then_goes(monkeypatch):
    storage = MemoryMediaFileStorage("/media")
    monkeypatch.setattr(Runtime, "_instance", None)
    timer = MagicMock()
    monkeypatch.setattr(files.threading, "Timer", timer)
    manager = Runtime(RuntimeConfig("app.py", storage, MagicMock())).media_file_mgr
    button = manager.add_deferred(
        lambda: files.held_for_fetching("é", "a.csv", "text/csv"), "text/csv", "button", "a.csv"
    )
    name = manager.execute_deferred(button).removeprefix("/media/")

    def after_two_reruns():
        manager.remove_orphaned_files()
        manager.remove_orphaned_files()
        return storage.get_file(name).content

    assert after_two_reruns() == "é".encode()
    _, release, arguments = timer.call_args.args
    release(*arguments)
    with pytest.raises(MediaFileStorageError):
        after_two_reruns()
