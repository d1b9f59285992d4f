"""A visitor without a browser: it sends what Streamlit's front end would, and waits as long.

Each action checks that the server really did its work, so that no benchmark times a refusal.
"""

import asyncio
import base64
import json
import re
import time
import zlib
from contextlib import asynccontextmanager

import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from bpe_explorer.corpus.view.state import LONGEST_IN_BOX

PATIENCE_SECONDS = 120
ALERT = 'class="bpe-notice" role="alert"'


class Visitor:
    def __init__(self, socket):
        self.socket = socket
        self.waits = []
        self.saw_progress = False
        self.page = self.page_hash = ""
        self.query = ""
        self.fragment = ""  # that holds Encode's box
        self.widgets = {}  # id: (kind of value, value)
        self.elements = {}  # the latest of each component name, label or type
        self.texts = []  # of the latest response
        self.received = {}  # large messages, which the server sends only once

    async def open(self, page, query=None):
        assert query is None or not self.waits, "only a new session reads its address"
        self.page, self.page_hash = page, ""
        self.query = self.query if query is None else query
        self.elements.clear()
        await self.rerun()
        drawn = {name.partition("_")[0] for name in self.elements if name != "bpe_page"}
        has_picture = drawn & {"vega", "bpe"}  # a chart, or our own chips
        may_be_bare = re.search(
            "drill=(worksheet|homework)|languages=texts|part=pinned|listing=rare", self.query
        )
        assert has_picture or may_be_bare, f"/{page} is empty"
        # Practice says so when it sets the algorithm aside, and Vocabulary when no token is rare.
        may_remark = page == "practice" or "listing=rare" in self.query
        assert may_remark or not self.shows(ALERT), self.texts[-3:]

    async def paste(self, text, is_refused=False):
        if len(text) > LONGEST_IN_BOX:
            component = self.elements["bpe_page"].id
            packed = await asyncio.to_thread(zlib.compress, json.dumps(text).encode(), 1)
            reply = {"message": {"id": len(self.waits), "paste": base64.b64encode(packed).decode()}}
            self.widgets[component] = ("json_value", json.dumps(reply))
            await self.rerun()
            del self.widgets[component]
        else:
            self.widgets[self.elements["Corpus"].id] = ("string_value", text)
            await self.rerun()
        assert self.shows(ALERT) == is_refused, self.texts
        assert self.shows(f"{len(text.encode()):,} bytes") != is_refused, self.texts

    def shows(self, words):
        return any(words in text for text in self.texts)

    async def report_step(self, step, **requests):
        """As when the visitor clicks anything outside the stepper."""
        stepper = self.elements["bpe_stepper"]
        visit = json.loads(stepper.bytes[: stepper.bytes.index(b",")] + b"}")["visit"]
        position = {"position": {"visit": visit, "step": step, **requests}}
        self.widgets[stepper.id] = ("json_value", json.dumps(position))
        await self.rerun()
        assert f"step={step}" in self.query or not step

    async def play(self, seconds=20):
        """Plays the whole run, which takes about so long. Only its start and its end are sent."""
        await self.report_step(0, tour=True)
        trace = json.loads(self.elements["bpe_stepper"].bytes)["trace"]
        last = max(map(int, trace["tour"]["rows"]))
        assert last == trace["outline"]["total"]
        await asyncio.sleep(seconds)
        await self.report_step(last)

    async def edit(self, text, is_typing=True):
        """Sends the text of Encode's box, which redraws only that fragment while keys follow."""
        edit = {"text": text, "size": len(text.encode()), "caret": len(text)}
        edit |= {"isTyping": is_typing, "time": time.time()}
        self.widgets[self.elements["bpe_playground"].id] = "json_value", json.dumps({"edit": edit})
        await self.rerun(self.fragment)
        answer = json.loads(self.elements["bpe_playground"].bytes)
        assert answer["text"] == text
        assert answer["tokens"]

    async def rerun(self, fragment=""):
        request = BackMsg()
        state = request.rerun_script
        state.fragment_id, state.page_script_hash = fragment, self.page_hash
        state.page_name, state.query_string = self.page, self.query
        state.cached_message_hashes.extend(self.received)
        for widget, (kind, value) in self.widgets.items():
            setattr(state.widget_states.widgets.add(id=widget), kind, value)
        self.texts, start = [], time.perf_counter()
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self.take(ForwardMsg.FromString(await self.socket.recv())):
                pass
        self.waits.append(time.perf_counter() - start)

    def take(self, message):
        """Returns whether the page is complete."""
        if message.metadata.cacheable:
            self.received[message.hash] = message
        message = self.received.get(message.ref_hash, message)
        match message.WhichOneof("type"):
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                element = getattr(message.delta.new_element, kind)
                name = getattr(element, "component_name", getattr(element, "label", kind))
                self.elements[name] = element
                if name == "bpe_playground":
                    self.fragment = message.delta.fragment_id
                if kind == "progress":
                    self.saw_progress = True
                    self.texts.append(element.text)
                if kind in ("html", "alert"):
                    self.texts.append(element.body)
                assert kind != "exception", element.message
        return False


@asynccontextmanager
async def visiting(server):
    address = server.url.replace("http", "ws") + "/_stcore/stream"
    async with websockets.connect(
        address, max_size=None, proxy=None, ping_interval=None, open_timeout=PATIENCE_SECONDS
    ) as socket:
        yield Visitor(socket)
