"""What a person could be kept waiting by. `docs/performance.md` gives the method."""

from __future__ import annotations

import getpass
import grp
import os
import pwd
import random
import socket
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from learning import embedding
from measure import BATON, read_csv, row, run, write_csv
from screen import running
from speed import (
    HERE,
    fresh_home,
    messages,
    model_server,
    overhead,
    percentile_95,
    ticket_file,
    time_calls,
    triage,
    window,
)

FIXTURES = HERE.parent / "tests" / "fixtures"
PASSWORD = "bench"
YEAR_MS = 365 * 86_400_000


def desk(work: Path, data: Path) -> dict[str, str]:
    """With the embedding model, 200 tickets and 500 learned ones."""
    home = {**fresh_home(work), "BATON_MODELS": os.environ["BATON_MODELS"]}
    # The calls that are timed look for it in the data folder alone.
    (Path(home["BATON_HOME"]) / "models").symlink_to(Path(home["BATON_MODELS"]).resolve())
    run([BATON, "learn", history(work, data, range(500))], home)
    run([BATON, "triage", ticket_file(work, data, range(200)), "--offline"], home)
    return home


def history(work: Path, data: Path, numbers: range) -> Path:
    past = read_csv(data / "shop_zh_history.csv")
    rows = ([f"{past[one % len(past)]['text']} #{one}", past[one % len(past)]["category"]] for one in numbers)
    return write_csv(work / f"history-{numbers.start}.csv", ["text", "category"], rows)


def articles(work: Path, data: Path, numbers: range) -> Path:
    texts, draw = messages(data), random.Random(numbers.start)
    rows = ([f"Article {one}", " ".join(draw.sample(texts, 25))] for one in numbers)
    return write_csv(work / f"articles-{numbers.start}.csv", ["title", "body"], rows)


def database(home: dict[str, str]) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(Path(home["BATON_HOME"]) / "baton.db"))


def while_busy(work: Path, data: Path) -> None:
    home = desk(work, data)
    run([BATON, "kb", "add", articles(work, data, range(20))], home)
    with database(home) as stored:
        tickets = [one for (one,) in stored.execute("SELECT id FROM tickets LIMIT 5")]
    calls: list[tuple[str, object]] = []
    for ticket in tickets:
        calls += [(name, {"id": ticket}) for name in ("insights.articles", "insights.similar", "tickets.get")]
        calls += [("tickets.list", {"view": {"name": "review"}, "limit": 200}), ("tickets.counts", None)]
        calls += [("drafts.save", {"id": ticket, "text": "Thank you"}), ("learning.routing", None)]
    past = {"path": str(history(work, data, range(500, 40_500))), "options": {}, "add_categories": False}
    for state, long in (
        ("600 articles are embedded", ["knowledge.add", {"paths": [str(articles(work, data, range(20, 620)))]}]),
        ("40,000 rows are learned", ["learning.learn", past]),
    ):
        started, by_name = time.perf_counter(), dict[str, list[float]]()
        for at, taken in enumerate(time_calls(home, calls, long)):
            by_name.setdefault(calls[at % len(calls)][0], []).append(taken)
        figures = "; ".join(f"`{name}` {percentile_95(times):.0f}" for name, times in by_name.items())
        longest = max(map(max, by_name.values()))
        took = time.perf_counter() - started
        row(f"Calls while {state}, 95th percentile, ms", f"{figures}. The longest {longest:.0f}; the job {took:.0f} s")


def search_after_an_edit(work: Path, data: Path) -> None:
    home, texts, draw = desk(work, data), messages(data), random.Random(0)
    run([BATON, "kb", "add", articles(work, data, range(2000))], home)
    with database(home) as stored:
        chosen = stored.execute("SELECT id, path, title, revision, text FROM articles LIMIT 40").fetchall()

    def search() -> list[object]:
        return ["knowledge.search", {"query": draw.choice(texts), "top_k": 3, "internal": False}]

    calls = [search()]
    for one, path, title, revision, text in chosen:
        edited = f"{text} {draw.choice(texts)}"
        article = {"id": one, "path": path, "title": title, "revision": revision, "text": edited}
        calls += [["knowledge.save", {**article, "category": None, "internal": False, "updated_at": 0}], search()]
    times = time_calls(home, calls)[2::2]
    figure = f"median {statistics.median(times):.0f} ms; 95th percentile {percentile_95(times):.0f} ms"
    row("A search after one edit in 2,000 articles", figure)


@contextmanager
def mailbox(mails: list[str]) -> Iterator[tuple[int, Path]]:
    """Dovecot as the tests set it up. Gives its port and its certificate."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as spare:
        root, port = Path(folder), spare.getsockname()[1]
        spare.close()
        root.chmod(0o711)
        files = ["-keyout", str(root / "key.pem"), "-out", str(root / "cert.pem"), "-subj", "/CN=localhost"]
        names = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"]
        run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *files, *names])
        for part in ("mail", "mail/new", "mail/cur", "mail/tmp"):
            (root / part).mkdir()
            (root / part).chmod(0o777)
        for number, mail in enumerate(mails):
            (root / f"mail/new/{number:04}").write_text(mail)
        version = "2.3" if run(["/usr/sbin/dovecot", "--version"]).output.startswith("2.3") else "2.4"
        parts = (f"dovecot-{version}.conf", "dovecot.conf", f"dovecot-{version}-password.conf")
        settings = "".join((FIXTURES / name).read_text() for name in parts)
        user = pwd.getpwnam(getpass.getuser() if os.geteuid() else "nobody")
        values = {"PASSWORD": PASSWORD, "PORT": port, "USER": user.pw_name, "GROUP": grp.getgrgid(user.pw_gid).gr_name}
        for name, value in {**values, "ROOT": f"{root}/"}.items():
            settings = settings.replace(name, str(value))
        (root / "dovecot.conf").write_text(settings)
        with running(["/usr/sbin/dovecot", "-Fc", str(root / "dovecot.conf")], {}):
            time.sleep(1)
            yield port, root / "cert.pem"


def long_thread(work: Path, data: Path) -> None:
    texts, draw = messages(data), random.Random(0)

    def mail(number: int) -> str:
        answers = f"In-Reply-To: <{number - 1}@example.com>\nReferences: <0@example.com>\n" if number else ""
        head = f"Message-ID: <{number}@example.com>\nFrom: customer@example.com\nTo: help@shop.example\n{answers}"
        body = "\n".join(draw.sample(texts, 1000))
        return f"{head}Subject: My order\nContent-Type: text/plain; charset=utf-8\n\n{body}\n"

    def cpu_s(count: int) -> float:
        with mailbox([mail(number) for number in range(count)]) as (port, certificate):
            home = {**fresh_home(work), "BATON_SOURCE_SECRET": PASSWORD, "SSL_CERT_FILE": str(certificate)}
            place = ["--host", "127.0.0.1", "--port", str(port), "--login", "help@shop.example"]
            run([BATON, "source", "add", "imap", "desk", *place], home)
            taken = run([BATON, "sync"], home).cpu_s
        with database(home) as stored:
            counts = stored.execute("SELECT count(DISTINCT ticket_id), count(*) FROM messages").fetchone()
        assert counts == (min(count, 1), count), counts
        return taken

    none, few, many = (statistics.median(cpu_s(count) for _ in range(3)) for count in (0, 4, 40))
    figure = f"{many:.2f} CPU-s against {few:.2f}, {many / few:.1f} times; an empty mailbox takes {none:.2f}"
    row("Syncing a thread of 40 large mails, against 4", figure)


def year_of_runs(work: Path, _data: Path) -> None:
    home = fresh_home(work)
    with model_server(0) as server:
        triage(work, {**server, **home}, 1)
    with database(home) as stored, stored:
        stored.execute(
            """WITH RECURSIVE many (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM many WHERE n < 333333)
            INSERT INTO runs (id, workspace_id, user_id, private, kind, subject_id, key, team_id, version, options,
                started_at, updated_at, agent, status, requests, input_tokens, output_tokens)
            SELECT format('%07d', n) || id, workspace_id, user_id, private, kind, n, key, team_id, n / 30000, options,
                :start + n * :step - abs(random() % 5000), :start + n * :step, agent,
                iif(n % 50, 'completed', 'failed'), 1, 300 + n % 200, 20 + n % 30
            FROM many CROSS JOIN runs""",
            {"start": int(time.time() * 1000) - YEAR_MS, "step": YEAR_MS // 333_334},
        )
    first, *later = time_calls(home, [["overview.get", {"days": 366}]] * 21)
    figure = f"median {statistics.median(later):.0f} ms; longest {max(later):.0f} ms; the very first {first:.0f} ms"
    row("Overview of a year with 1,000,000 runs", figure)


if __name__ == "__main__":
    table = (while_busy, long_thread, search_after_an_edit, embedding, overhead, year_of_runs, window)
    parts = {part.__name__: part for part in table}
    with tempfile.TemporaryDirectory() as folder:
        for chosen in sys.argv[2:] or parts:
            parts[chosen](Path(folder), Path(sys.argv[1]))
