"""The hub's failures, on a stand-in that listens on this machine."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

import bpe
from bpe.formats import hub
from bpe.formats.pretrained import LISTED

OURS = bpe.train("low lower")
FILE = OURS.to_huggingface().encode()
FAILURES = {
    "missing": (401, "RepoNotFound"),
    "gated": (401, "GatedRepo"),
    "fileless": (404, "EntryNotFound"),
    "denied": (403, ""),
    "busy": (429, ""),
    "broken": (503, ""),
}


class StandIn(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.command, self.path, self.headers["Authorization"]))
        name = self.path.split("/")[2]
        if name == "silent":
            self.server.released.wait()
            return
        status, code = FAILURES.get(name, (200, ""))
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", '"tag"')
        self.send_header("Content-Length", str(10**9 if name == "huge" else len(FILE)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if "/stalled/" in self.path:
            self.server.released.wait()
        self.wfile.write(FILE)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    server.requests, server.released = [], threading.Event()
    address = f"http://127.0.0.1:{server.server_port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setenv("HF_TOKEN", "hf_of_the_host")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.released.set()
    server.shutdown()
    server.server_close()


def fetches(server):
    return [path for method, path, _ in server.requests if method == "GET" and "/resolve/" in path]


def test_a_model_is_fetched_once_and_without_the_hosts_token(server):
    assert bpe.from_hub("some/model").encode("slow") == OURS.encode("slow")
    asked = list(server.requests)
    assert {token for *_, token in asked} == {None}
    bpe.from_hub("some/model")
    assert server.requests == asked


def test_a_token_that_is_handed_over_is_sent(server):
    bpe.from_hub("some/model", token="hf_mine")
    assert server.requests[-1][2] == "Bearer hf_mine"


def test_a_listed_model_is_asked_for_at_its_revision(server):
    bpe.from_hub("gpt2")
    assert fetches(server) == [
        f"/openai-community/gpt2/resolve/{LISTED['GPT-2'].revision}/tokenizer.json"
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing", "not found"),
        ("gated", "is gated"),
        ("fileless", "has no tokenizer.json"),
        ("denied", "denies access"),
        ("busy", "rate limit"),
        ("broken", "error 503"),
        ("huge", r"1,000.0 MB. The limit is 40 MB"),
        ("silent", "too slow"),
    ],
)
def test_each_failure_has_its_own_message_before_any_fetch(server, monkeypatch, name, message):
    monkeypatch.setattr(hub, "ANSWER_SECONDS", 0.3 if name == "silent" else 6)
    with pytest.raises(hub.HubError, match=message):
        bpe.from_hub(f"some/{name}")
    assert not fetches(server)


def test_a_stalled_download_is_not_waited_for_and_not_started_twice(server, monkeypatch):
    with monkeypatch.context() as impatient:
        impatient.setattr(hub, "PATIENCE_SECONDS", 0.2)
        for _ in range(2):
            with pytest.raises(hub.HubError, match="too slowly"):
                bpe.from_hub("some/stalled")
    server.released.set()
    assert bpe.from_hub("some/stalled").vocab_size == OURS.vocab_size
    assert len(fetches(server)) == 1


def test_an_unreachable_hub_says_so(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(hub.HubError, match="could not be reached"):
        bpe.from_hub("some/model")


@pytest.mark.parametrize(
    "name",
    ["", " ", "../x", "/tmp/x", "./x", "a/b/c", "http://127.0.0.1/x", "a?b", "a--b", "a\n", "é", 7],
)
def test_only_a_name_is_asked_for(server, name):
    with pytest.raises(hub.HubError, match="not the name of a model"):
        bpe.from_hub(name)
    assert not server.requests


def test_a_rejected_token_offline_mode_and_an_unwritable_cache_are_named(
    server, monkeypatch, tmp_path
):
    with pytest.raises(hub.HubError, match="rejected the token"):
        bpe.from_hub("some/missing", token="hf_expired")
    (tmp_path / "file").touch()
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(hub.HubError, match="cache cannot be written to"):
        bpe.from_hub("some/model")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(hub.HubError, match="offline mode is on"):
        bpe.from_hub("some/model")
