"""Speed beside the OpenAI Agents SDK, and at a million tickets. `docs/performance.md` gives the method."""

from __future__ import annotations

import json
import os
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path

from measure import BATON, Measured, learn_job, read_csv, row, run, write_csv
from screen import desktop, resident_mb, running
from sdk_peer import TICKET

HERE = Path(__file__).parent
DESKTOP = f"{BATON}-desktop"
STEPS = ("classify", "extract", "route")
TEAM = {
    "version": 1,
    "agents": {step: {"instructions": f"You {step} support tickets.", "model": step} for step in STEPS},
    "triage": {
        "categories": {"logistics": {"queue": "Shipping", "fields": ["order_id"]}, "refund": {"queue": "Refunds"}},
        **{step: step for step in STEPS},
    },
}
OFFICE_WEEK = [{"from": 9 * 60, "to": 18 * 60}] * 5 + [None] * 2
FILTERS = (
    "assignee:me priority:high",
    "assignee:none is:open",
    "is:open priority:high,medium sort:newest",
    "is:open is:unread",
    "is:waiting sort:oldest",
    "is:done",
    "is:done category:refund assignee:me",
    "-is:done -assignee:me",
    "queue:Shipping sort:urgent",
    "category:complaint priority:low",
    "is:overdue",
    "is:overdue assignee:me sort:due",
    "is:unanswered category:logistics sort:due",
    "tag:vip",
    "tag:vip is:open assignee:me",
    "tag:tag1,tag2 priority:high",
    "tag:tag3 tag:vip",
    "tag:unused",
    "is:open -tag:vip",
    "created:7d",
    "created:30d is:incoming -is:spam target:missed",
    "solved:30d solver:me",
    "退款 assignee:me",
    "退款到账 is:open",
    "card tag:vip",
    "card priority:high is:waiting",
)


@contextmanager
def model_server(delay_s: float, event_chars: int = 1000) -> Iterator[dict[str, str]]:
    with running([sys.executable, str(HERE / "model_server.py"), str(delay_s), str(event_chars)], {}) as server:
        assert server.stdout
        url = f"http://127.0.0.1:{int(server.stdout.readline())}/v1"
        yield {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "bench", "NO_PROXY": "127.0.0.1"}


def fresh_home(work: Path) -> dict[str, str]:
    return {"BATON_HOME": tempfile.mkdtemp(dir=work), "BATON_MODELS": str(work / "no-models")}


def triage(work: Path, server: dict[str, str], count: int, at_a_time: int = 10) -> Measured:
    (work / "team.yaml").write_text(json.dumps(TEAM))
    tickets = write_csv(work / "tickets.csv", ["body"], ([TICKET.format(number=number)] for number in range(count)))
    options = ["--team", str(work / "team.yaml"), "--no-cache", "--json", "--concurrency", str(at_a_time)]
    done = run([BATON, "triage", tickets, *options], {**fresh_home(work), **server})
    assert [json.loads(line)["decided_by"] for line in done.output.splitlines()] == ["model"] * count
    return done


def overhead(work: Path, _data: Path) -> None:
    def figures(one: Measured, many: Measured) -> tuple[float, float, float]:
        return (many.cpu_s - one.cpu_s) * 1000 / (3 * 300), one.wall_s * 1000, many.peak_mb

    def compare(names: Sequence[str], event_chars: int, *mode: str) -> None:
        with model_server(0, event_chars) as server:
            peer, ours, theirs = [sys.executable, str(HERE / "sdk_peer.py")], [], []
            # In turns, since a shared machine's speed drifts.
            for _ in range(5):
                ours.append(figures(*(triage(work, server, count) for count in (1, 301))))
                theirs.append(figures(*(run([*peer, count, *mode], server) for count in ("1", "301"))))
        for at, name in enumerate(names):
            baton, sdk = (statistics.median(one[at] for one in side) for side in (ours, theirs))
            row(name, f"{baton:.2f}; SDK {sdk:.2f}; 1/{sdk / baton:.1f}")

    compare(("CPU a model call, ms", "Process start to first ticket done, ms", "Peak memory, MB"), 1000)
    compare(("CPU a streamed model call, ms",), 4, "streamed")


def batch(work: Path, _data: Path) -> None:
    with model_server(0.2) as server:
        wall_s = triage(work, server, 1000, 20).wall_s
    row("1,000 tickets, 200 ms a call, 20 at a time", f"{wall_s:.1f} s; ideal 30 s; {wall_s / 30 - 1:+.1%}")


def messages(data: Path) -> list[str]:
    return [one["text"] for name in ("banking77", "shop_zh") for one in read_csv(data / f"{name}_history.csv")]


def ticket_file(work: Path, data: Path, numbers: range) -> Path:
    texts, draw = messages(data), random.Random(numbers.start)
    return write_csv(work / "many.csv", ["id", "body"], ([one, f"{draw.choice(texts)} #{one}"] for one in numbers))


def time_calls(home: dict[str, str], calls: Sequence[object], *during: object) -> list[float]:
    done = run([os.environ["BENCH_CALLS"], home["BATON_HOME"], *map(json.dumps, during)], home, stdin=json.dumps(calls))
    return list(json.loads(done.output))


def leave_for_the_model(work: Path, home: dict[str, str], tickets: Path) -> None:
    """Publishes the team of three steps, and imports the tickets untriaged."""
    (work / "team.yaml").write_text(json.dumps(TEAM))
    run([BATON, "team", "publish", work / "team.yaml"], home)
    time_calls(home, [["imports.run", {"source": {"from": "path", "path": str(tickets)}, "options": {}}]])


def percentile_95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def fill_the_desk(work: Path, data: Path, home: dict[str, str], size: int) -> None:
    done = run([BATON, "triage", ticket_file(work, data, range(size)), "--offline"], home)
    row(f"Import and n-gram triage of {size:,} tickets", f"{done.wall_s:.1f} s, {done.peak_mb:.0f} MB")


def views_and_searches(home: dict[str, str], state: str) -> None:
    views: list[dict[str, str]] = [{"name": name} for name in ("review", "all", "mine", "done", "snoozed")]
    views += [{"name": "queue", "queue": queue} for queue in ("Refunds", "Shipping")]
    words = ("退款", "发货", "货", "card", "top up", "exchange rate", "快递 什么时候", "4711", "nowhere")
    for name, asked in (("Opening a view", views), ("A search", [{"name": "search", "query": word} for word in words])):
        times = time_calls(home, [["tickets.list", {"view": view, "limit": 200}] for view in asked] * 10)
        row(f"{name}, {state}, 95th percentile", f"{percentile_95(times):.1f} ms")


def scale(work: Path, data: Path, size: int) -> None:
    home = fresh_home(work)
    fill_the_desk(work, data, home, size)
    views_and_searches(home, f"all {size:,} open")
    filtered_views(home, f"all {size:,} open")
    work_the_desk(home, size)
    filtered_views(home, f"{size:,} on a desk of five years")
    month = {"first": str(date.today() - timedelta(days=29))}
    for name, call in (
        ("The sidebar's counts", ["tickets.counts", None]),
        ("A month's report", ["insights.report", month]),
    ):
        row(f"{name} on that desk, median", f"{statistics.median(time_calls(home, [call] * 9)):.1f} ms")


def work_the_desk(home: dict[str, str], size: int) -> None:
    """Spreads the tickets over five years and eight people, and leaves all but the newest fiftieth answered and done."""
    time_calls(home, [["members.add", {"name": f"agent{one}", "role": "support"}] for one in range(7)])
    time_calls(home, [["desk.set_targets", {"after": {"high": 60, "medium": 240, "low": 480, "week": OFFICE_WEEK}}]])
    with closing(sqlite3.connect(Path(home["BATON_HOME"]) / "baton.db")) as database, database:
        people = [user for (user,) in database.execute("SELECT user_id FROM members")]
        draw, now, hour = random.Random(0), int(time.time() * 1000), 3_600_000

        def worked(number: int) -> dict[str, object]:
            came = now - (size - number) * (5 * 365 * 24 * hour // size)
            done, person = number < size * 0.98, draw.choice(people)
            answered = done or draw.random() < 0.5
            tags = [f"tag{draw.randrange(40)}"] * (draw.random() < 0.3) + ["vip"] * (draw.random() < 0.05)
            return {
                "number": number,
                "came": came,
                "done": done,
                "waiting": answered and not done,
                "person": person if answered or draw.random() < 0.5 else None,
                "since": None if answered else came,
                "replied": came + draw.randrange(6 * hour) if answered else None,
                "solved": came + draw.randrange(48 * hour) if done else None,
                "tags": json.dumps(tags),
                "rank": draw.choice((0, 1, 1, 1, 2, 2)),
            }

        database.executemany(
            """UPDATE tickets SET created_at = :came, status = 'routed', priority = :rank, done = :done,
            waiting = :waiting, unread = :person IS NULL, assignee_id = :person, awaiting_since = :since, tags = :tags,
            first_reply_at = :replied, first_reply_by = :person, first_due_at = :came + 14400000,
            solved_at = :solved, solved_by = :person WHERE number = :number""",
            map(worked, range(1, size + 1)),
        )


def filtered_views(home: dict[str, str], state: str) -> None:
    times = time_calls(
        home, [["tickets.list", {"view": {"name": "search", "query": query}, "limit": 200}] for query in FILTERS] * 6
    )
    medians = {query: statistics.median(times[at :: len(FILTERS)]) for at, query in enumerate(FILTERS)}
    slowest = max(medians, key=medians.__getitem__)
    figure = f"{percentile_95(times):.1f} ms; the slowest, `{slowest}`, {medians[slowest]:.1f} ms"
    row(f"A filtered view, {state}, 95th percentile", figure)


def hundred_thousand(work: Path, data: Path) -> None:
    scale(work, data, 100_000)


def million(work: Path, data: Path) -> None:
    scale(work, data, 1_000_000)


def knowledge(work: Path, data: Path) -> None:
    texts, draw = messages(data), random.Random(0)
    model = next(Path(os.environ["BATON_MODELS"]).glob("*/model.safetensors")).parent
    passages = [" ".join(draw.sample(texts, 5)) for _ in range(100_000)]
    job = {"search": {"model": model, "passages": passages, "queries": draw.sample(texts, 100)}}
    times = json.loads(learn_job(work, job).output)
    row("Knowledge search in 100,000 chunks, 95th percentile", f"{percentile_95(times):.1f} ms")


def window(work: Path, data: Path) -> None:
    home = fresh_home(work)
    run([BATON, "triage", ticket_file(work, data, range(100_000)), "--offline"], home)
    with desktop(work) as (screen, env):

        def launch(app: str) -> tuple[float, float]:
            started = time.perf_counter()
            with running([app], {**env, **home}) as process:
                figures = screen.seconds_to_settle(started, 6) * 1000, resident_mb(process.pid)
            time.sleep(1)
            return figures

        empty_window = os.environ["BENCH_EMPTY"]
        # The first round fills the font and file caches.
        rounds = [(launch(DESKTOP), launch(empty_window)) for _ in range(12)][1:]
        for at, name in enumerate(("Launch to a painted inbox, ms", "Idle memory, MB")):
            baton = statistics.median(ours[at] for ours, _ in rounds)
            empty = statistics.median(theirs[at] for _, theirs in rounds)
            row(name, f"{baton:.0f}; empty window as Tauri ships it {empty:.0f}; {baton / empty:.2f} times")

        leave_for_the_model(work, home, ticket_file(work, data, range(100_000, 105_000)))
        with model_server(0.2) as server, running([DESKTOP], {**env, **home, **server}):
            time.sleep(6)
            times = []
            for _ in range(60):
                times.append(screen.seconds_to_answer("1") * 1000)
                time.sleep(0.5)
        assert json.loads(run([BATON, "runs", "--json"], home).output.splitlines()[0]), "no batch ran"
        figure = f"median {statistics.median(times):.0f} ms; 95th percentile {percentile_95(times):.0f} ms"
        row("Accept and move on, while a batch runs", figure)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, batch, hundred_thousand, million, knowledge, window)}
    with tempfile.TemporaryDirectory() as folder:
        for chosen in sys.argv[2:] or parts:
            parts[chosen](Path(folder), Path(sys.argv[1]))
