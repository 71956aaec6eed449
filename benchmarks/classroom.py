"""A class on one server, on loopback: how long a rerun takes, and whether memory levels off."""

import asyncio
import json
import random
import time

import numpy as np
import psutil
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks import tables
from benchmarks.report import at_most, heading, ms, row
from benchmarks.stopwatch import timed_page
from tests.browser.actions import go_to, upload
from tests.browser.harness import chromium, expect_step, serve, visit

LINK = "dataset=penguins"
PAUSE = 2
"""The mean seconds between one viewer's steps: about the time to read a sentence."""


class Viewer:
    """Speaks to the server as the Grow page's viewer does, without the cost of a browser."""

    def __init__(self, socket):
        self.socket, self.hashes, self.step = socket, set(), 0
        self.widget = self.fragment = self.seek = self.page = None

    async def rerun(self, report=None):
        message = BackMsg()
        request = message.rerun_script
        request.query_string = LINK
        request.cached_message_hashes.extend(self.hashes)
        if report:
            request.fragment_id, request.page_script_hash = self.fragment, self.page
            request.widget_states.widgets.add(id=self.widget, json_value=json.dumps({"view": report}))
        await self.socket.send(message.SerializeToString())
        while not (answer := ForwardMsg.FromString(await self.socket.recv())).HasField("script_finished"):
            self._hear(answer)

    def _hear(self, answer):
        if answer.metadata.cacheable:
            self.hashes.add(answer.hash)
        if answer.HasField("navigation"):
            self.page = answer.navigation.page_script_hash
        component = answer.delta.new_element.bidi_component
        if component.component_name == "tree_viewer":
            self.widget, self.fragment = component.id, answer.delta.fragment_id
        elif component.component_name == "tree_viewer_feed":
            self.seek = json.loads(component.json)["news"].get("seek", self.seek)

    async def press(self):
        self.step = (self.step + 1) % self.seek["last"]
        start = time.perf_counter()
        await self.rerun({"seek": self.seek["number"], "step": self.step, "node": None, "lecture": False})
        if self.seek["step"] != self.step:
            raise RuntimeError("The server did not follow the step.")
        return time.perf_counter() - start


async def step_along(url, viewers, presses, pause):
    """Each press's seconds. Everyone has the page open before anyone steps."""
    address = url.replace("http", "ws") + "/_stcore/stream"
    hall = [Viewer(await websockets.connect(address, max_size=None)) for _ in range(viewers)]
    for viewer in hall:
        await viewer.rerun()

    async def one(seed, viewer):
        pauses, times = random.Random(seed), []
        for _ in range(presses):
            await asyncio.sleep(pauses.uniform(0, 2 * pause))
            times.append(await viewer.press())
        return times

    times = await asyncio.gather(*(one(seed, viewer) for seed, viewer in enumerate(hall)))
    for viewer in hall:
        await viewer.socket.close()
    return np.concatenate(times)


def server_megabytes():
    (server,) = (child for child in psutil.Process().children() if "streamlit" in child.cmdline())
    return server.memory_info().rss / 1e6


def run():
    with serve() as url:
        heading("A class on one server", "What", "First", "Then", "Ratio")
        asyncio.run(step_along(url, 1, 5, 0))
        alone = np.percentile(asyncio.run(step_along(url, 1, 60, PAUSE / 8)), 95)
        together = np.percentile(asyncio.run(step_along(url, 30, 20, PAUSE)), 95)
        row("p95 rerun: one viewer, then 30", ms(alone), ms(together), at_most(together / alone, 3))

        sizes = []
        for _ in range(2):
            asyncio.run(step_along(url, 1, 1000, 0))
            sizes.append(server_megabytes())
        memory_row("Memory after 1,000 steps, then 2,000", *sizes)

        frame, sizes = tables.classes(5_000), []
        with chromium() as browser, timed_page(browser, url) as page:
            visit(page)
            for seed in range(50):
                go_to(page, "Data")
                upload(page, f"{seed}.csv", frame.sample(frac=1, random_state=seed).to_csv(index=False))
                page.locator(".data-title", has_text=str(seed)).wait_for()
                go_to(page, "Grow")
                expect_step(page, 0)
                sizes.append(server_megabytes())
        memory_row("Memory after 25 uploads of 5,000 × 20, then 50", sizes[24], sizes[49])


def memory_row(what, first, then):
    row(what, f"{first:.0f} MB", f"{then:.0f} MB", f"{then / first:.2f}×")
