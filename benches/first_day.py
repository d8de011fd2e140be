"""A new shop's first days, through the command line. `docs/performance.md` gives the method."""

from __future__ import annotations

import json
import math
import os
import random
import shutil
import sqlite3
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from measure import BATON, read_csv, row, run, write_csv

MAILS = Path(__file__).with_name("long_mails")
DRAWS = 3
DAY_MS = 24 * 60 * 60 * 1000

Labelled = Mapping[str, str]


class Desk:
    """A data folder of its own."""

    def __init__(self, home: Path, models: Path | None = None) -> None:
        home.mkdir()
        self.home = home
        self.env = {"BATON_HOME": home} | ({"BATON_MODELS": models} if models else {})
        self.files = 0

    def baton(self, *arguments: str | Path) -> str:
        return run([BATON, *arguments], self.env).output

    def file(self, rows: Iterable[Labelled], *columns: str) -> Path:
        self.files += 1
        cells = ([f"{self.files}-{at}", *(one[name] for name in columns)] for at, one in enumerate(rows))
        return write_csv(self.home / f"{self.files}.csv", ["id", *columns], cells)

    def learn(self, history: Iterable[Labelled]) -> None:
        self.baton("learn", self.file(history, "text", "category"), "--add-categories")

    def triage(self, rows: Iterable[Labelled], *columns: str) -> list[dict[str, str]]:
        lines = self.baton("triage", self.file(rows, *columns or ["text"]), "--offline", "--json").splitlines()
        return [json.loads(line) for line in lines]

    def rights(self, check: Sequence[Labelled], *columns: str) -> list[bool]:
        found = self.triage(check, *columns)
        return [ticket["category"] == one["category"] for ticket, one in zip(found, check, strict=True)]


def by_category(rows: Iterable[Labelled]) -> dict[str, list[Labelled]]:
    classes = defaultdict(list)
    for one in rows:
        classes[one["category"]].append(one)
    return dict(sorted(classes.items()))


def spread(shares: Sequence[float]) -> str:
    return f"{statistics.mean(shares):.1%} ({min(shares):.1%} to {max(shares):.1%})"


def new_categories(work: Path, data: Path) -> None:
    classes, check = by_category(read_csv(data / "banking77_history.csv")), read_csv(data / "banking77_check.csv")
    of_new, of_rest = [], []
    for seed in range(DRAWS):
        draw, desk = random.Random(seed), Desk(work / f"new{seed}")
        new = draw.sample(list(classes), 12)
        sizes = {name: 5 if name in new else min(50, len(rows)) for name, rows in classes.items()}
        desk.learn(one for name, rows in classes.items() for one in draw.sample(rows, sizes[name]))
        scored = list(zip(check, desk.rights(check), strict=True))
        of_new.append(statistics.mean(right for one, right in scored if one["category"] in new))
        of_rest.append(statistics.mean(right for one, right in scored if one["category"] not in new))
    row("banking77, 12 new categories: their recall; the others'", f"{spread(of_new)}; {spread(of_rest)}")


def unlabelled(work: Path, data: Path) -> None:
    history, check = read_csv(data / "banking77_history.csv"), read_csv(data / "banking77_check.csv")
    shares = []
    for seed in range(DRAWS):
        draw, desk = random.Random(seed), Desk(work / f"few{seed}")
        few = [one for rows in by_category(history).values() for one in draw.sample(rows, 10)]
        desk.learn(few)
        taught = {one["text"] for one in few}
        desk.triage(draw.sample([one for one in history if one["text"] not in taught], 3000))
        shares.append(statistics.mean(desk.rights(check)))
    row("banking77, 10 a class, with 3,000 unlabelled tickets", spread(shares))


def long_mails(work: Path, _data: Path) -> None:
    for shop, categories in json.loads((MAILS / "categories.json").read_text(encoding="utf-8")).items():
        mails = [json.loads(line) for line in (MAILS / f"{shop}.jsonl").read_text(encoding="utf-8").splitlines()]
        figures: list[str] = []
        for models in (None, work / "no-models"):
            desk = Desk(work / f"{shop}{len(figures)}", models)
            team = desk.home / "team.yaml"
            desk.baton("team", "export", team)
            own = "".join(f"    {name}: {json.dumps(one, ensure_ascii=False)}\n" for name, one in categories.items())
            team.write_text(team.read_text().replace("\n  categories:\n", f"\n  categories:\n{own}"))
            desk.baton("team", "publish", team)
            scored = list(zip(mails, desk.rights(mails, "subject", "body"), strict=True))
            of_own = statistics.mean(right for mail, right in scored if mail["category"] in categories)
            figures.append(f"{statistics.mean(right for _, right in scored):.1%} (its own four {of_own:.1%})")
        row(f"{len(mails)} long mails, {shop} shop", f"{figures[0]}; n-grams alone {figures[1]}")


def stream(work: Path, data: Path) -> None:
    taught = Desk(work / "stream")
    taught.learn(read_csv(data / "hint3_curekart_train.csv"))
    unchecked: list[bool] = []
    routed: list[bool] = []
    checks = messages = 0
    for seed in range(DRAWS):
        coming = read_csv(data / "hint3_curekart_test.csv")
        random.Random(seed).shuffle(coming)
        labels = ["other" if one["category"] == "oos" else one["category"] for one in coming]
        home = shutil.copytree(taught.home, work / f"stream{seed}")
        done = run([os.environ["BENCH_STREAM"], home, taught.file(coming, "text")], stdin=json.dumps(labels))
        fates = [json.loads(line) for line in done.output.splitlines()]
        unchecked += [fate["right"] for fate in fates if fate["routed"] and not fate["checked"]]
        routed += [fate["right"] for fate in fates if fate["routed"]]
        checks += sum(fate["checked"] for fate in fates)
        messages += len(fates)
    figure = f"{sum(unchecked)} of {len(unchecked)}" + (f", {statistics.mean(unchecked):.1%}" if unchecked else "")
    effort = f"{sum(routed)} of {len(routed)} routed in all, with {checks} checks in {messages} messages"
    row("hint3 as a stream: right of what went unchecked", f"{figure}; {effort}")


def mutual_information(pairs: Sequence[tuple[str, str]]) -> float:
    """Normalised by the mean of the two entropies."""

    def entropy(values: Iterable[object]) -> float:
        return -sum(count / len(pairs) * math.log(count / len(pairs)) for count in Counter(values).values())

    apart = entropy(first for first, _ in pairs) + entropy(second for _, second in pairs)
    return 2 * (apart - entropy(pairs)) / apart


def proposals(work: Path, data: Path) -> None:
    check, desk = read_csv(data / "banking77_check.csv"), Desk(work / "proposals")
    labels = {ticket["id"]: one["category"] for ticket, one in zip(desk.triage(check), check, strict=True)}
    figures = []
    for count in ([], ["--count", "30"], ["--count", "77"]):
        groups = [json.loads(line) for line in desk.baton("categories", "--offline", "--json", *count).splitlines()]
        pairs = [(group["name"], labels[member]) for group in groups for member in group["members"]]
        figures.append(f"{mutual_information(pairs):.3f} with {len(groups)}")
    row("Proposed categories on banking77, NMI", f"{figures[0]}, the default; {'; '.join(figures[1:])}")


def topics(work: Path, data: Path) -> None:
    """The tickets are imported once. Each draw then dates them: today, in the eight days before, or long ago."""
    history, desk = read_csv(data / "banking77_history.csv"), Desk(work / "topics")
    tickets = [{**one, "id": ticket["id"]} for ticket, one in zip(desk.triage(history), history, strict=True)]
    classes = by_category(tickets)
    found = false_alarms = 0
    for draw in map(random.Random, range(20)):
        unseen = draw.choice(list(classes))
        planted = {one["id"] for one in draw.sample(classes[unseen], 12)}
        others = draw.sample([one["id"] for one in tickets if one["category"] != unseen], 5600)
        ages = [(draw.uniform(0, 0.9), ticket) for ticket in [*sorted(planted), *others[:600]]]
        ages += [(draw.uniform(1.1, 9), ticket) for ticket in others[600:]]
        with closing(sqlite3.connect(desk.home / "baton.db")) as database, database:
            database.execute("UPDATE tickets SET created_at = 0")
            dates = [(int(time.time() * 1000 - days * DAY_MS), ticket) for days, ticket in ages]
            database.executemany("UPDATE tickets SET created_at = ? WHERE id = ?", dates)
        shown = [json.loads(line)["ids"] for line in desk.baton("topics", "--json").splitlines()]
        hits = sum(len(planted.intersection(ids)) * 2 > len(ids) for ids in shown)
        found += hits > 0
        false_alarms += len(shown) - hits
    row("A new topic of 12 in 612 tickets: found in 20 draws; false alarms a day", f"{found}; {false_alarms / 20:.2f}")


PARTS = (new_categories, unlabelled, long_mails, stream, proposals, topics)
