"""A Baton team on the OpenAI Agents SDK.

    pip install openai-agents jinja2 quickjs-ng
    OPENAI_API_KEY=... OPENAI_MODEL=... python team.py "Your message"
    python team.py --triage [--draft] [--sender ADDRESS] "A ticket"

Only script tools need quickjs-ng, and only instructions that name the ticket need jinja2. OPENAI_BASE_URL chooses
another server. A tool's secret NAME is read from BATON_SECRET_NAME. Articles are the .md and .txt files in the folder
`articles` beside this file, with internal ones in `articles/internal`. The table NAME is `tables/NAME.csv`.
"""

# ruff: noqa: F401  (the team below these helpers uses the other imports)
import argparse
import asyncio
import csv
import importlib
import json
import operator
import os
import re
import sys
import unicodedata
import urllib.request
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from agents import (
    Agent,
    AgentOutputSchemaBase,
    FunctionTool,
    GuardrailFunctionOutput,
    Handoff,
    HandoffInputData,
    InputGuardrail,
    ModelSettings,
    OutputGuardrail,
    RunContextWrapper,
    Runner,
    Tool,
    TResponseInputItem,
    handoff,
    set_default_openai_api,
    set_tracing_disabled,
)
from agents.extensions.handoff_filters import remove_all_tools
from agents.tool_context import ToolContext
from openai.types.shared import Reasoning

DEFAULT_MODEL = os.environ.get("OPENAI_MODEL")
PLACEHOLDER = re.compile(r"\{\{\s*(\S+?)\s*\}\}")
HERE = Path(__file__).parent


@dataclass
class Run:
    """What lasts for one run."""

    ticket: dict[str, object] = field(default_factory=lambda: {"fields": {}})
    for_customer: bool = False
    calls: Counter[str] = field(default_factory=Counter)
    handed_over: str = ""


Context = RunContextWrapper[Run]
Invoke = Callable[[Context, str], Awaitable[str]]
Check = Callable[[str], bool]


class JsonOutput(AgentOutputSchemaBase):
    def __init__(self, schema: dict[str, object], strict: bool) -> None:
        self.schema, self.strict = schema, strict

    def is_plain_text(self) -> bool:
        return False

    def name(self) -> str:
        return "final_output"

    def json_schema(self) -> dict[str, object]:
        return self.schema

    def is_strict_json_schema(self) -> bool:
        return self.strict

    def validate_json(self, json_str: str) -> object:
        return json.loads(json_str)


def http(method: str, url: str, headers: dict[str, str], timeout_s: float) -> Invoke:
    def send(arguments: dict[str, object]) -> str:
        def value(found: re.Match[str]) -> str:
            if found[1].startswith("secret."):
                return os.environ["BATON_SECRET_" + found[1].removeprefix("secret.")]
            return str(arguments.get(found[1], ""))

        address = PLACEHOLDER.sub(lambda found: quote(value(found), safe=""), url)
        body: bytes | None = json.dumps(arguments).encode()
        if method in ("GET", "DELETE"):
            taken = [*PLACEHOLDER.findall(url), *parse_qs(urlsplit(address).query, keep_blank_values=True)]
            rest = urlencode({k: v for k, v in arguments.items() if v is not None and k not in taken}, doseq=True)
            address, body = address + (rest and ("&" if "?" in address else "?") + rest), None
        request = urllib.request.Request(address, body, {"Content-Type": "application/json"}, method=method)
        for name, template in headers.items():
            request.add_unredirected_header(name, PLACEHOLDER.sub(value, template))
        try:
            with urllib.request.urlopen(request, timeout=timeout_s) as response:
                return str(response.read().decode())
        except OSError as error:
            return f"The tool failed: {error}"

    return lambda _, arguments: asyncio.to_thread(send, json.loads(arguments or "{}"))


def find_all(pattern: str) -> Invoke:
    async def invoke(_: Context, arguments: str) -> str:
        found = re.finditer(pattern, json.loads(arguments)["text"])
        return json.dumps([next(filter(None, each.groups()), each[0]) for each in found], ensure_ascii=False)

    return invoke


def script(code: str, timeout_s: float) -> Invoke:
    async def invoke(_: Context, arguments: str) -> str:
        try:
            engine = importlib.import_module("quickjs").Context()
            engine.set_time_limit(timeout_s)
            engine.set("given", arguments or "{}")
            engine.eval(f"""(async function (args) {{ {code}\n}})(JSON.parse(given)).then(
                (value) => {{ globalThis.said = typeof value === "string" ? value : JSON.stringify(value); }},
                (error) => {{ globalThis.said = "The tool failed: " + error; }})""")
            while engine.execute_pending_job():
                pass
            return str(engine.get("said"))
        except Exception as error:  # noqa: BLE001  (the model is told, as Baton would tell it)
            print(f"A script tool failed: {error}", file=sys.stderr)
            return f"The tool failed: {error}"

    return invoke


def terms(text: str) -> set[str]:
    """Words, and pairs of Chinese characters."""
    return {*re.findall(r"[a-z0-9]{3,}", text.lower()), *re.findall(r"(?=([\u4e00-\u9fff]{2}))", text)}


def articles_about(query: str, internal: bool, most: int = 3) -> list[tuple[str, str]]:
    files = sorted((HERE / "articles").glob("**/*" if internal else "*"))
    articles = [(file.stem, file.read_text("utf-8")) for file in files if file.suffix in (".md", ".txt")]
    shared = {article: len(terms(query) & terms(" ".join(article))) for article in articles}
    return [article for article in sorted(articles, key=lambda article: -shared[article]) if shared[article]][:most]


def knowledge(internal: bool) -> Invoke:
    async def invoke(context: Context, arguments: str) -> str:
        asked = json.loads(arguments)
        found = articles_about(asked["query"], internal and not context.context.for_customer, asked.get("top_k") or 3)
        hits = [{"source": title, "snippet": text} for title, text in found]
        return as_text(hits) if hits else "Nothing found. Try other words, or say that no article covers this."

    return invoke


def table(name: str, key: str) -> Invoke:
    async def invoke(_: Context, arguments: str) -> str:
        wanted = json.loads(arguments)["key"].strip()
        try:
            with (HERE / "tables" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
                rows = [row for row in csv.DictReader(file) if row.get(key) == wanted]
        except OSError as error:
            return f"The tool failed: {error}"
        return as_text(rows) if rows else f"No row has that {key}."

    return invoke


def at_most(calls: int, tool: FunctionTool) -> FunctionTool:
    invoke = tool.on_invoke_tool

    async def counted(context: ToolContext[Run], arguments: str) -> object:
        context.context.calls[tool.name] += 1
        if context.context.calls[tool.name] > calls:
            return "This tool has been called as often as it may be. Go on with the results that you have."
        return await invoke(context, arguments)

    tool.on_invoke_tool = counted
    return tool


def filled_in(template: str, facts: dict[str, object]) -> Callable[[Context, object], str]:
    def render(context: Context, _: object) -> str:
        return str(importlib.import_module("jinja2").Template(template).render(facts, ticket=context.context.ticket))

    return render


def matches(pattern: str) -> Check:
    return lambda text: re.search(pattern, text) is not None


def length_outside(least: int | None, most: int | None) -> Check:
    return lambda text: len(text) < (least or 0) or (most is not None and len(text) > most)


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def on_input(name: str, blocks: Check) -> InputGuardrail[Run]:
    return InputGuardrail(
        lambda _, __, text: GuardrailFunctionOutput(None, blocks(as_text(text))), name, run_in_parallel=False
    )


def on_output(name: str, blocks: Check) -> OutputGuardrail[Run]:
    return OutputGuardrail(lambda _, __, output: GuardrailFunctionOutput(None, blocks(as_text(output))), name)


def only(message: str) -> Callable[[HandoffInputData], HandoffInputData]:
    return lambda data: data.clone(input_history=message, pre_handoff_items=(), new_items=())


def with_input(schema: dict[str, object], strict: bool, plain: Handoff[Run, Agent[Run]]) -> Handoff[Run, Agent[Run]]:
    """What the model writes for the target crosses any filter."""

    async def invoke(context: Context, arguments: str) -> Agent[Run]:
        context.context.handed_over = arguments
        return await plain.on_invoke_handoff(context, arguments)

    def crossing(data: HandoffInputData) -> HandoffInputData:
        kept = plain.input_filter(data) if plain.input_filter else data
        if not isinstance(kept, HandoffInputData) or kept is data or data.run_context is None:
            return data
        past = kept.input_history
        earlier: list[TResponseInputItem] = [*past] if not isinstance(past, str) else []
        if isinstance(past, str) and past:
            earlier.append({"role": "user", "content": past})
        return kept.clone(input_history=(*earlier, {"role": "user", "content": data.run_context.context.handed_over}))

    return replace(
        plain, input_json_schema=schema, strict_json_schema=strict, on_invoke_handoff=invoke, input_filter=crossing
    )


def answer(agent: Agent[Run], text: str, run: Run, max_turns: int) -> object:
    result = Runner.run_sync(agent, text, context=run, max_turns=max_turns)
    while result.interruptions:
        state = result.to_state()
        for call in result.interruptions:
            print(f"Allow {call.name}({call.arguments})? [y/N] ", end="", file=sys.stderr, flush=True)
            if sys.stdin.readline().strip().lower() == "y":
                state.approve(call)
            else:
                state.reject(call)
        result = Runner.run_sync(agent, state)
    return result.final_output


@dataclass
class Step:
    agent: Agent[Run]
    briefing: str
    output: JsonOutput

    def ask(self, text: str, run: Run, max_turns: int, more: str = "") -> dict[str, object]:
        said = answer(self.briefed(self.agent, more, {}), text, run, max_turns)
        if not isinstance(said, dict):
            raise SystemExit(f"{self.agent.name} gave no JSON object: {said}")
        return said

    def briefed(self, agent: Agent[Run], more: str, done: dict[int, Agent[Run]]) -> Agent[Run]:
        """A copy of the agent, and of all that it hands off to, with the step's briefing and schema."""
        if id(agent) in done:
            return done[id(agent)]

        async def instructions(context: Context, _: Agent[Run]) -> str:
            return f"{(await agent.get_system_prompt(context) or '').rstrip()}\n\n{self.briefing}{more}".lstrip()

        def onward(link: Handoff[Run, Agent[Run]]) -> Handoff[Run, Agent[Run]]:
            async def invoke(context: Context, arguments: str) -> Agent[Run]:
                return self.briefed(await link.on_invoke_handoff(context, arguments), more, done)

            return replace(link, on_invoke_handoff=invoke)

        links = [onward(link) for link in agent.handoffs if isinstance(link, Handoff)]
        done[id(agent)] = agent.clone(instructions=instructions, output_type=self.output, handoffs=links)
        return done[id(agent)]


@dataclass
class Category:
    queue: str
    priority: str
    review: bool
    fields: list[str] = field(default_factory=list)
    extract: Step | None = None
    route: Step | None = None


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def meets(value: str | None, pattern: str) -> bool:
    signs = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
    comparison = re.fullmatch(r"\s*([<>]=?)\s*(-?[0-9]*\.?[0-9]+)\s*", pattern)
    if comparison and value and re.fullmatch(r"\s*-?[0-9]*\.?[0-9]+\s*", value):
        return bool(signs[comparison[1]](float(value), float(comparison[2])))
    return value is not None and re.search(pattern, value) is not None


@dataclass
class Rule:
    categories: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    senders: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    queue: str | None = None
    priority: str | None = None
    review: bool = False

    def applies(self, text: str, sender: str, category: str, fields: Mapping[str, str | None]) -> bool:
        def mentions(word: str) -> bool:
            edge = "(?<![a-z0-9])" if re.match("[a-z0-9]", word) else ""
            return re.search(edge + re.escape(word), folded(text)) is not None

        def is_from(who: str) -> bool:
            return folded(sender) == who or (who.startswith("@") and folded(sender).endswith(who))

        return (
            (not self.categories or category in self.categories)
            and (not self.keywords or any(mentions(folded(word)) for word in self.keywords))
            and (not self.senders or any(is_from(folded(who)) for who in self.senders))
            and all(meets(fields.get(name), pattern) for name, pattern in self.fields.items())
        )


@dataclass
class Triage:
    classify: Step
    categories: dict[str, Category]
    patterns: dict[str, list[str]]
    rules: list[Rule] = field(default_factory=list)
    draft: Step | None = None

    def value(self, name: str, text: str, said: object) -> str | None:
        """An identifier counts only if it stands in the text, and is otherwise found by pattern."""
        value = None if said is None else as_text(said).strip() or None
        if name not in self.patterns and not name.endswith(("_id", "_number")):
            return value
        narrow = unicodedata.normalize("NFKC", text)
        stated = [rf"(?i)(?<![0-9])({re.escape(value.lstrip('#'))})(?![0-9])"] if value else []
        found = (re.search(pattern, narrow) for pattern in [*stated, *self.patterns.get(name, [])])
        return next((each[1 if each.lastindex else 0] for each in found if each), None)

    def of(self, text: str, sender: str, drafts: bool, max_turns: int) -> dict[str, object]:
        fields: dict[str, str | None] = {}
        ticket: dict[str, object] = {"subject": "", "body": text, "sender": sender, "category": ""}

        def run(for_customer: bool = False) -> Run:
            return Run({**ticket, "fields": {name: value for name, value in fields.items() if value}}, for_customer)

        def keep(said: dict[str, object]) -> None:
            fields.update({name: self.value(name, text, value) for name, value in said.items()})

        classified = self.classify.ask(text, run(), max_turns)
        name = ticket["category"] = str(classified.pop("category"))
        if name not in self.categories:
            raise SystemExit(f"The classifier gave no category of the team: {name}")
        category, reason, summary = self.categories[name], classified.pop("reason", ""), None
        keep({**classified, **dict.fromkeys(["order_id", *category.fields])})
        if category.extract:
            extracted = category.extract.ask(text, run(), max_turns)
            summary = extracted.pop("summary", None)
            keep(extracted)
        routed = category.route.ask(text, run(), max_turns) if category.route else {}
        queue, priority = routed.pop("queue", category.queue), routed.pop("priority", category.priority)
        keep(routed)
        rules = [rule for rule in self.rules if rule.applies(text, sender, name, fields)]
        for rule in rules:
            queue, priority = rule.queue or queue, rule.priority or priority
        is_decided = any(rule.queue and not rule.categories for rule in rules)
        review = (category.review and not is_decided) or any(rule.review for rule in rules)
        result = {"category": name, "queue": queue, "priority": priority, "summary": summary, "fields": fields}
        result |= {"status": "needs_review" if review else "routed", "reason": reason}
        if drafts and self.draft:
            articles = [{"title": title, "text": body} for title, body in articles_about(text, internal=False)]
            result["draft"] = self.draft.ask(text, run(for_customer=True), max_turns, as_text(articles))
        return result


def main(entry: Agent[Run] | None, triage: Triage | None, max_turns: int, responses: bool) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("text", nargs="+")
    parser.add_argument("--triage", action="store_true", help="triage the text as a ticket")
    parser.add_argument("--draft", action="store_true", help="triage it, and draft a reply")
    parser.add_argument("--sender", default="", help="the ticket's sender, for rules")
    given = parser.parse_intermixed_args()
    # OpenAI's own models take tools together with reasoning only on the Responses API.
    host = urlsplit(os.environ.get("OPENAI_BASE_URL", "")).hostname
    set_default_openai_api("responses" if responses or host in (None, "api.openai.com") else "chat_completions")
    set_tracing_disabled(True)
    text = " ".join(given.text)
    if entry and not given.triage and not given.draft:
        print(as_text(answer(entry, text, Run(), max_turns)))
    elif triage:
        print(as_text(triage.of(text, given.sender, given.draft, max_turns)))
    else:
        parser.error("this team does not triage")
