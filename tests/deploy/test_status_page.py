"""The status page in a real browser."""

import html
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cluster import Cluster
from commands import run
from observed import HOSTILE, HTTP, busy_cluster, page_url
from raw_client import RawClient
from support import eventually


def sections(dom):
    return dict(re.findall(r'<section id="(\w+)">(.*?)</section>', dom, re.DOTALL))


def test_the_page_shows_the_cluster_and_keeps_names_as_text(browser, tmp_path):
    # STATUS_SCREENSHOT keeps the picture, for a person to look at.
    screenshot = Path(os.environ.get("STATUS_SCREENSHOT", tmp_path / "page.png"))
    with busy_cluster() as cluster:
        dom = browser(page_url(cluster, "worker:0"), screenshot=screenshot, size=(1280, 1700))
    shown = sections(dom)
    assert "UNAVAILABLE" in shown["tasks"]
    assert "next_batch (QueueDequeueV2) is waiting on /job:ps/task:0" in shown["steps"]
    assert "shared memory" in shown["links"]
    assert "1 MiB" in shown["variables"]
    assert shown["plans"].count('class="arrow"') >= 1
    assert "product" in shown["timeline"]
    for name in ("variables", "queues"):
        assert html.escape(HOSTILE[:20], quote=False) in shown[name]
    assert "<img" not in dom
    assert dom.count("<script") == 1
    assert "<title>Headrace /job:worker/task:0</title>" in dom
    assert not re.search(r'(src|href)="(https?:)?//', dom)
    assert screenshot.stat().st_size > 20_000


def test_markup_in_node_names_stays_text(browser):
    """Only the nodes of a function may have such names. Here one blocks, and one crosses tasks."""
    name = "<b onclick=x>bold</b>"
    queue = "attr { key: 'component_types' value { list { type: DT_INT32 } } }"
    int32 = "attr { key: 'T' value { type: DT_INT32 } }"
    graph = f"""
        node {{ name: 'call' op: 'F' device: '/job:ps' }}
        library {{ function {{
          signature {{ name: 'F' output_arg {{ name: 'y' type: DT_INT32 }} is_stateful: true }}
          node_def {{ name: 'q' op: 'FIFOQueueV2' {queue} }}
          node_def {{ name: '{name}' op: 'QueueDequeueV2' input: 'q:handle:0' {queue} }}
          node_def {{ name: 'n' op: 'Neg' input: '{name}:components:0'
                      device: '/job:worker' {int32} }}
          ret {{ key: 'y' value: 'n:y:0' }}
        }} }}"""
    with ThreadPoolExecutor() as pool, Cluster({"ps": 1, "worker": 1}, flags=HTTP) as cluster:
        client = RawClient(cluster.targets["worker:0"])
        pool.submit(client.call, "RunStep", session_handle=client.create(graph), fetch=["call"])
        eventually(lambda: "blocked" in run("status", cluster.targets["worker:0"]).stdout)
        dom = browser(page_url(cluster, "worker:0"))
    for section in ("steps", "plans"):
        assert html.escape(name) in sections(dom)[section]
    assert "<b " not in dom
