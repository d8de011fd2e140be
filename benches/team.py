"""Fifty people on one server with 100,000 tickets. `docs/performance.md` gives the method."""

from __future__ import annotations

import json
import os
import random
import socket
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import TypedDict

from measure import BATON, row, run
from screen import running
from speed import fresh_home, messages, percentile_95, ticket_file

PEOPLE = 50
SECONDS = 120
TICKETS_A_SECOND = 20
PASSWORD = "a password for the benchmark"


class Load(TypedDict):
    call_ms: dict[str, list[float]]
    reach_ms: list[float]


def post(url: str, body: object, token: str = "") -> dict[str, object]:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return dict(json.load(answer))


def log_in(address: str, user: str) -> str:
    return str(post(f"{address}/api/login", {"user": user, "password": PASSWORD})["token"])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def status_mb(pid: int, name: str) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name)) / 1024


def measure(work: Path, data: Path, label: str, models: dict[str, str]) -> None:
    home = {**fresh_home(work), "BATON_PASSWORD": PASSWORD}
    run([BATON, "triage", ticket_file(work, data, range(100_000)), "--offline"], home)
    users = [f"person{number}" for number in range(PEOPLE)]
    for user in users:
        run([BATON, "user", "add", user, *([] if user == users[0] else ["--user", users[0]])], home, PASSWORD)
    listen = f"127.0.0.1:{free_port()}"
    with running([BATON, "serve", "--listen", listen], {**home, **models}) as server:
        time.sleep(3)
        address = f"http://{listen}"
        plan = {
            "address": address,
            "tokens": [log_in(address, user) for user in users],
            "seconds": SECONDS,
            "tickets_a_second": TICKETS_A_SECOND,
            "texts": random.Random(0).choices(messages(data), k=SECONDS * TICKETS_A_SECOND),
        }
        load: Load = json.loads(run([os.environ["BENCH_TEAM"]], stdin=json.dumps(plan)).output)
        peak_mb = status_mb(server.pid, "VmHWM")
        waiting = post(f"{address}/api/call/tickets.counts", None, log_in(address, users[0]))["untriaged"]
    calls = [ms for times in load["call_ms"].values() for ms in times]
    row(f"{label}: a call, 95th percentile", f"{percentile_95(calls):.0f} ms, of {len(calls) / SECONDS:.0f} a second")
    row(f"{label}: a change reaching the others, 95th percentile", f"{percentile_95(load['reach_ms']):.0f} ms")
    row(f"{label}: peak memory", f"{peak_mb:.0f} MB")
    row(f"{label}: tickets that wait for triage at the end", str(waiting))
    for name, times in load["call_ms"].items():
        print(f"{name}: {len(times)} calls, 95th percentile {percentile_95(times):.0f} ms", file=sys.stderr)


def ngrams(work: Path, data: Path) -> None:
    measure(work, data, "N-grams", {})


def embeddings(work: Path, data: Path) -> None:
    measure(work, data, "With the embedding model", {"BATON_MODELS": os.environ["BATON_MODELS"]})


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ngrams, embeddings)}
    with tempfile.TemporaryDirectory() as folder:
        for chosen in sys.argv[2:] or parts:
            parts[chosen](Path(folder), Path(sys.argv[1]))
