"""A desk on PostgreSQL: a million tickets, and four workers beside one. `docs/performance.md` gives the method."""

from __future__ import annotations

import base64
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measure import BATON, row, run, write_csv
from screen import running
from sdk_peer import TICKET
from speed import (
    HERE,
    STEPS,
    fill_the_desk,
    filtered_views,
    fresh_home,
    leave_for_the_model,
    model_server,
    percentile_95,
    time_calls,
    views_and_searches,
    work_the_desk,
)

POSTGRES = HERE.parent / "scripts" / "postgres"
# The last two put back defaults that the script changes for tests.
SETTINGS = ("shared_buffers=2GB", "max_wal_size=8GB", "fsync=on", "max_connections=100")
MASTER_KEY = base64.b64encode(os.urandom(32)).decode()
SIZE = int(os.environ.get("BENCH_TICKETS", "1000000"))
# A minute's work for one process.
BACKLOG = int(os.environ.get("BENCH_BACKLOG", "1000"))
POLL_S = 0.1
PATIENCE_S = 600


@contextmanager
def cluster() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        url = subprocess.check_output([POSTGRES, "start", folder, *SETTINGS], text=True).strip()
        try:
            yield url
        finally:
            subprocess.check_call([POSTGRES, "stop", folder, "immediate"])


@contextmanager
def psql(url: str) -> Iterator[Callable[[str], str]]:
    """Gives the one line that a statement answers. It keeps one connection, since making one costs more than asking."""
    command = ["psql", "--no-psqlrc", "--no-align", "--tuples-only", "--set", "ON_ERROR_STOP=1", url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(statement: str) -> str:
            assert process.stdin and process.stdout
            print(f"{statement};", file=process.stdin, flush=True)
            answer: str = process.stdout.readline().strip()
            assert answer, f"psql failed at {statement}"
            return answer

        yield ask


@contextmanager
def empty_database(server: str) -> Iterator[str]:
    with psql(server) as ask:
        ask("CREATE DATABASE desk")
        yield f"{server.rpartition('/')[0]}/desk"
        ask("DROP DATABASE desk WITH (FORCE)")


def home_on(work: Path, url: str) -> dict[str, str]:
    return {**fresh_home(work), "BATON_DATABASE_URL": url, "BATON_MASTER_KEY": MASTER_KEY}


def sqlite_desks(work: Path, data: Path) -> dict[str, Path]:
    """Each gets its name only when it is whole, so one that `BENCH_KEEP` holds can be trusted."""
    kept = Path(os.environ.get("BENCH_KEEP", work))
    kept.mkdir(parents=True, exist_ok=True)
    all_open, five_years = kept / f"open-{SIZE}", kept / f"five-years-{SIZE}"
    if not all_open.exists():
        home = fresh_home(kept)
        fill_the_desk(work, data, home, SIZE)
        Path(home["BATON_HOME"]).rename(all_open)
    if not five_years.exists():
        home = fresh_home(kept)
        shutil.copytree(all_open, home["BATON_HOME"], dirs_exist_ok=True)
        work_the_desk(home, SIZE)
        Path(home["BATON_HOME"]).rename(five_years)
    return {f"all {SIZE:,} open": all_open, f"{SIZE:,} on a desk of five years": five_years}


def million(work: Path, data: Path, server: str) -> None:
    for state, desk in sqlite_desks(work, data).items():
        with empty_database(server) as url, psql(url) as ask:
            moved = run([BATON, "migrate", "--to", url], {"BATON_HOME": desk, "BATON_MASTER_KEY": MASTER_KEY})
            size = ask("SELECT pg_size_pretty(pg_database_size(current_database()))")
            row(f"`baton migrate`, {state}", f"{moved.wall_s:.0f} s, {moved.peak_mb:.0f} MB; the database has {size}")
            # Or the copy's pages would be written out during the measurement.
            ask("CHECKPOINT")
            home = home_on(work, url)
            views_and_searches(home, state)
            filtered_views(home, state)
            times = time_calls(home, [["tickets.counts", None]] * 60)
            row(f"The sidebar's counts, {state}, 95th percentile", f"{percentile_95(times):.1f} ms")


def tickets_a_second(work: Path, server: str, tickets: Path, processes: int) -> float:
    with empty_database(server) as url, psql(url) as ask, model_server(0.2) as model:
        leave_for_the_model(work, home_on(work, url), tickets)
        assert ask("SELECT count(*) FROM tickets WHERE status = 'new'") == str(BACKLOG)
        with ExitStack() as stack:
            command, started = [BATON, "worker", "--concurrency", "10"], time.perf_counter()
            crew = [stack.enter_context(running(command, {**home_on(work, url), **model})) for _ in range(processes)]
            while ask("SELECT EXISTS (SELECT 1 FROM tickets WHERE status = 'new')") == "t":
                assert all(worker.poll() is None for worker in crew), "a worker has stopped"
                assert time.perf_counter() - started < PATIENCE_S, "the backlog was not triaged"
                time.sleep(POLL_S)
            wall_s = time.perf_counter() - started
        decided = int(ask("SELECT count(*) FROM tickets WHERE decided_by = 'model'"))
        runs, requests = map(int, ask("SELECT count(*), sum(requests) FROM runs").split("|"))
    assert decided == BACKLOG, f"the model decided {decided} of {BACKLOG} tickets"
    assert runs == requests == BACKLOG * len(STEPS), f"{BACKLOG} tickets took {runs} runs and {requests} requests"
    row(f"{BACKLOG:,} tickets, workers: {processes}", f"{wall_s:.1f} s, {BACKLOG / wall_s:.1f} a second")
    return BACKLOG / wall_s


def workers(work: Path, _data: Path, server: str) -> None:
    tickets = write_csv(work / "backlog.csv", ["body"], ([TICKET.format(number=one)] for one in range(BACKLOG)))
    one, four = (tickets_a_second(work, server, tickets, processes) for processes in (1, 4))
    row("Four workers beside one", f"{four / one:.2f} times as fast")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (million, workers)}
    with tempfile.TemporaryDirectory() as folder, cluster() as administrator:
        for chosen in sys.argv[2:] or parts:
            parts[chosen](Path(folder), Path(sys.argv[1]), administrator)
