"""Answers the three triage steps by model name, after a delay and in events of so many characters. Prints its port."""

import asyncio
import json
import sys
from collections.abc import Mapping

ANSWERS = {
    "classify": {"reason": "催发货", "category": "logistics"},
    "extract": {"summary": "催发货", "order_id": "12345"},
    "route": {"queue": "Shipping", "priority": "low"},
}


def response(request: dict[str, object]) -> bytes:
    model = str(request["model"])
    text, size = json.dumps(ANSWERS[model]), int(sys.argv[2])

    def completion(kind: str, part: Mapping[str, str], is_last: bool) -> str:
        choices = [{"index": 0, kind: {"role": "assistant", **part}, "finish_reason": "stop" if is_last else None}]
        return json.dumps({"id": "1", "object": "chat.completion", "created": 0, "model": model, "choices": choices})

    if not request.get("stream"):
        return answer("application/json", completion("message", {"content": text}, True))
    starts = range(0, len(text), size)
    events = [completion("delta", {"content": text[at : at + size]}, at == starts[-1]) for at in starts]
    return answer("text/event-stream", "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]))


def answer(content_type: str, body: str) -> bytes:
    return f"HTTP/1.1 200 OK\r\ncontent-type: {content_type}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()


async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while head := await reader.readuntil(b"\r\n\r\n"):
            if head.startswith(b"HEAD"):
                writer.write(answer("application/json", ""))
                continue
            body = await reader.readexactly(int(head.lower().split(b"content-length:")[1].split()[0]))
            await asyncio.sleep(float(sys.argv[1]))
            writer.write(response(json.loads(body)))
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


async def serve() -> None:
    server = await asyncio.start_server(converse, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(serve())
