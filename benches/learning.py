"""Accuracy, recall and the cost of learning. `docs/performance.md` gives the method."""

from __future__ import annotations

import json
import os
import random
import statistics
import sys
import tempfile
from array import array
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import first_day
from measure import BATON, Measured, learn_job, read_csv, row, run

MODEL = next(Path(os.environ["BATON_MODELS"]).glob("*/model.safetensors")).parent
VECTOR_BYTES = 384 * 4
PRECISION = 0.98


@dataclass
class Message:
    text: str
    label: str
    vector: bytes


@dataclass
class Scored:
    labels: list[str]
    right: list[bool]
    routed: list[bool]
    cost: Measured

    def accuracy(self) -> str:
        return f"{statistics.mean(self.right):.1%}"

    def routing(self) -> str:
        kept = [right for right, routed in zip(self.right, self.routed, strict=True) if routed]
        return f"{len(kept) / len(self.right):.1%} at {statistics.mean(kept):.1%} precision" if kept else "none"


def embed(work: Path, texts: list[str]) -> tuple[bytes, Measured]:
    cost = learn_job(work, {"embed": {"model": MODEL, "texts": texts, "vectors": work / "vectors"}})
    return (work / "vectors").read_bytes(), cost


def load(work: Path, path: Path) -> list[Message]:
    rows = read_csv(path)
    vectors, _ = embed(work, [one["text"] for one in rows])
    return [
        Message(one["text"], one["category"], vectors[at * VECTOR_BYTES : (at + 1) * VECTOR_BYTES])
        for at, one in enumerate(rows)
    ]


def score(work: Path, history: list[Message], check: list[Message], embedded: bool = True) -> Scored:
    (work / "vectors").write_bytes(b"".join(message.vector for message in history + check))
    job = {
        "history": [{"text": message.text, "label": message.label, "confirmed": True} for message in history],
        "check": [message.text for message in check],
        "vectors": work / "vectors" if embedded else None,
        "precision": PRECISION,
    }
    cost = learn_job(work, {"learn": job})
    found = json.loads(cost.output)["predictions"]
    right = [one["label"] == message.label for one, message in zip(found, check, strict=True)]
    return Scored([message.label for message in check], right, [one["routed"] for one in found], cost)


def banking(work: Path, data: Path) -> None:
    history, check = (load(work, data / f"banking77_{part}.csv") for part in ("history", "check"))
    both = score(work, history, check)
    row("banking77, all history", f"{both.accuracy()} (n-grams alone {score(work, history, check, False).accuracy()})")
    row("banking77, routed without a person", both.routing())
    classes = defaultdict(list)
    for message in history:
        classes[message.label].append(message)
    draws = []
    for draw in map(random.Random, range(3)):
        few = [message for messages in classes.values() for message in draw.sample(messages, 10)]
        draws.append(statistics.mean(score(work, few, check).right))
    row("banking77, 10 a class, mean of three draws", f"{statistics.mean(draws):.1%}")
    for size in (10_000, 100_000):
        cost = score(work, multiplied(history, size), []).cost
        row(f"Learning from {size:,} tickets", f"{cost.wall_s:.1f} s, {cost.peak_mb:.0f} MB")


def multiplied(history: list[Message], size: int) -> list[Message]:
    """Each gains a few words of another message, so that no two are the same text."""
    draw = random.Random(0)
    return [
        Message(" ".join([one.text, *draw.choice(history).text.split()[-4:], str(number)]), one.label, one.vector)
        for number, one in enumerate(draw.choices(history, k=size))
    ]


def shop(work: Path, data: Path) -> None:
    history, check = (load(work, data / f"shop_zh_{part}.csv") for part in ("history", "check"))
    learned = score(work, history, check)
    row("shop_zh, all history", f"{learned.accuracy()}; routed: {learned.routing()}")
    for name, models in (("", MODEL.parent), (", n-grams alone", work / "no-models")):
        env = {"BATON_HOME": work / f"shop{len(name)}", "BATON_MODELS": models}
        lines = run([BATON, "triage", data / "shop_zh_check.csv", "--offline", "--json"], env).output.splitlines()
        right = [json.loads(line)["category"] == message.label for line, message in zip(lines, check, strict=True)]
        row(f"shop_zh, shipped examples only{name}", f"{statistics.mean(right):.1%}")


def off_topic(work: Path, data: Path) -> None:
    history, check = (load(work, data / f"hint3_curekart_{part}.csv") for part in ("train", "test"))
    found = score(work, history, check)
    strays = [routed for routed, label in zip(found.routed, found.labels, strict=True) if label == "oos"]
    row("hint3, off-topic messages auto-routed", f"{statistics.mean(strays):.1%}; all messages: {found.routing()}")


def recall(work: Path, data: Path) -> None:
    for name in ("faq_en", "kb_zh"):
        env = {"BATON_HOME": work / name}
        run([BATON, "kb", "add", data / f"{name}_docs.csv"], env)
        titles = {doc["id"]: doc["text"].split() for doc in read_csv(data / f"{name}_docs.csv")}
        queries = read_csv(data / f"{name}_queries.csv")
        asked = "".join(" ".join(query["text"].split()) + "\n" for query in queries)
        answers = run([BATON, "kb", "search", "-", "--top-k", "3", "--json"], env, asked).output.splitlines()
        found = [
            titles[query["doc_id"]] in [hit["title"].split() for hit in json.loads(answer)["hits"]]
            for query, answer in zip(queries, answers, strict=True)
        ]
        row(f"Recall at 3, {name}", f"{statistics.mean(found):.1%}")


def embedding(work: Path, data: Path) -> None:
    texts = [one["text"] for name in ("banking77", "shop_zh") for one in read_csv(data / f"{name}_check.csv")[:500]]
    torch, rounds = os.environ.get("BENCH_TORCH", sys.executable), []
    # In turns, since a shared machine's speed drifts.
    for _ in range(3):
        vectors, ours = embed(work, texts)
        peer = run([torch, Path(__file__).with_name("torch_peer.py"), work / "job.json"])
        rounds.append((ours.cpu_s, float(peer.output)))
    theirs = array("f", (work / "vectors").read_bytes())
    products = [one * other for one, other in zip(array("f", vectors), theirs, strict=True)]
    width = len(products) // len(texts)
    cosines = [sum(products[at : at + width]) for at in range(0, len(products), width)]
    speed, peer_speed = (len(texts) / statistics.median(side) for side in zip(*rounds, strict=True))
    row("Embedding, texts a CPU-second", f"{speed:.0f}; PyTorch {peer_speed:.0f}; ratio {speed / peer_speed:.2f}")
    row("Embedding, peak memory", f"{ours.peak_mb:.0f} MB")
    row("Embedding, cosine with PyTorch's", f"lowest {min(cosines):.4f}; mean {sum(cosines) / len(cosines):.4f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (banking, shop, off_topic, *first_day.PARTS, recall, embedding)}
    with tempfile.TemporaryDirectory() as folder:
        for chosen in sys.argv[2:] or parts:
            parts[chosen](Path(folder), Path(sys.argv[1]))
