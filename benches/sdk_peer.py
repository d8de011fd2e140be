"""Triages a number of tickets in three calls each with the OpenAI Agents SDK, ten at a time, streamed or not."""

import asyncio
import sys

import agents
import pydantic

TICKET = "我上周买的鞋子到现在还没发货，订单号是 12345，能帮我催一下吗？(ref-{number:x}z)"


class Classified(pydantic.BaseModel):
    reason: str
    category: str


class Extracted(pydantic.BaseModel):
    summary: str
    order_id: str


class Routed(pydantic.BaseModel):
    queue: str
    priority: str


STEPS = [
    agents.Agent(name, instructions=f"You {name} support tickets.", model=name, output_type=output)
    for name, output in (("classify", Classified), ("extract", Extracted), ("route", Routed))
]


async def triage(count: int, streamed: bool) -> None:
    gate = asyncio.Semaphore(10)

    async def one(number: int) -> None:
        async with gate:
            for step in STEPS:
                if streamed:
                    async for _ in agents.Runner.run_streamed(step, TICKET.format(number=number)).stream_events():
                        pass
                else:
                    await agents.Runner.run(step, TICKET.format(number=number))

    await asyncio.gather(*map(one, range(count)))


if __name__ == "__main__":
    agents.set_tracing_disabled(True)
    agents.set_default_openai_api("chat_completions")
    asyncio.run(triage(int(sys.argv[1]), "streamed" in sys.argv))
