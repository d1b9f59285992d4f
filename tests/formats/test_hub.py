"""Downloads and their failures, on a stand-in that listens on this machine."""

import pickle
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import tiktoken.load
from huggingface_hub import constants
from tiktoken_ext import openai_public

import bpe
from bpe.formats import hub
from bpe.formats.pretrained import LISTED
from bpe_explorer.picker import published
from bpe_explorer.picker.exports import formats_of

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
        if name == "private" and not self.headers["Authorization"]:
            status, code = FAILURES["missing"]
        if not self.path.endswith("/tokenizer.json"):
            status = self.server.configuration_status
            code = "EntryNotFound" if status == 404 else ""
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", '"tag"')
        self.send_header("Content-Length", str(10**9 if name == "huge" else len(FILE)))
        self.end_headers()

    def do_GET(self):
        if self.path == "/openai/ranks":
            self.send_ranks_the_second_time()
            return
        self.do_HEAD()
        if "/stalled/" in self.path:
            self.server.released.wait()
        self.wfile.write(FILE)

    def send_ranks_the_second_time(self):
        self.server.requests.append((self.command, self.path, None))
        if len(self.server.requests) == 1:
            self.server.released.wait()
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(OURS.to_tiktoken().encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    server.requests, server.released = [], threading.Event()
    server.configuration_status = 404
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


def test_only_saving_asks_for_the_configuration_and_says_if_it_cannot_be_had(server, tmp_path):
    server.configuration_status = 503
    opened = bpe.from_hub("some/model", token="hf_mine")
    assert all(
        path.endswith("/tokenizer.json") for _, path, _ in server.requests if "resolve" in path
    )
    with pytest.raises(hub.HubError, match="error 503"):
        opened.save_pretrained(tmp_path / "saved")
    assert not (tmp_path / "saved").exists()
    at_its_commit = f"/some/model/resolve/{'a' * 40}/tokenizer_config.json"
    assert server.requests[-1] == ("HEAD", at_its_commit, "Bearer hf_mine")
    server.configuration_status = 404
    opened.save_pretrained(tmp_path / "saved")
    assert "<|endoftext|>" in (tmp_path / "saved" / "tokenizer_config.json").read_text()


def test_a_model_that_was_saved_once_can_be_saved_offline(server, monkeypatch, tmp_path):
    bpe.from_hub("some/model").save_pretrained(tmp_path / "first")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    bpe.from_hub("some/model").save_pretrained(tmp_path / "second")
    assert bpe.load(tmp_path / "second" / "tokenizer.json").encode("slow") == OURS.encode("slow")


def test_the_download_says_if_the_hub_has_no_configuration(server):
    chosen = published.open_by_name("some/unconfigured")
    assert "are guesses" in formats_of(chosen)["transformers"](chosen).note


def test_a_pickled_tokenizer_holds_no_token(server):
    assert b"hf_mine" not in pickle.dumps(bpe.from_hub("some/model", token="hf_mine"))


def test_a_visitor_cannot_open_a_private_model_from_the_hosts_cache(server):
    bpe.from_hub("owner/private", token="hf_of_the_owner")
    assert bpe.from_hub("owner/private").vocab_size == OURS.vocab_size  # the owner's own program
    assert "was not found on the hub" in published.attempt("owner/private")


@pytest.mark.parametrize("name", ["gpt2", "GPT-2", "OpenAI-Community/gpt2"])
def test_a_listed_model_is_asked_for_at_its_revision(server, name):
    bpe.from_hub(name)
    assert fetches(server) == [
        f"/openai-community/gpt2/resolve/{LISTED['GPT-2'].revision}/tokenizer.json"
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing", "not found"),
        ("gated", "is gated"),
        ("fileless", "has no tokenizer.json for some/fileless"),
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


def test_a_download_from_openai_that_never_ends_is_started_anew(server, monkeypatch):
    def load_from_the_stand_in(_url, expected_hash):
        return tiktoken.load.load_tiktoken_bpe(f"{constants.ENDPOINT}/openai/ranks")

    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", load_from_the_stand_in)
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with monkeypatch.context() as impatient:
        impatient.setattr(hub, "PATIENCE_SECONDS", 0.2)
        while not server.requests:
            with pytest.raises(hub.HubError, match="too slowly"):
                bpe.from_tiktoken("o200k_base")
    hub._under_way.expire(time.monotonic() + published.RETRY_SECONDS)  # when the app tries again
    assert bpe.from_tiktoken("o200k_base").encode("low") == OURS.encode("low")
    assert len(server.requests) == 2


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
