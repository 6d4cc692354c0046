"""A scripted OpenAI-compatible server on loopback. The model's name is the agent's name.

    with ModelServer() as models:
        creator = Creator(name="Maya", agents=models.agents())
        models.script["validation"] = [{"valid": False, "reason": "Too stiff."}, {"valid": True}]
        ...
        assert "Too stiff." in models.calls["thinking"][1].prompt

A script is a dict (the agent's output), `ToolCall`, `Content`, `HttpError`, `Body`, `Delayed`, a function from
`Call` to any of these (run in the request's thread, so it may block), or a list of them whose last one repeats.
"""

import json
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

DEFAULT_ANSWERS = {
    "intent": {"intent": "text", "confidence": 90},
    "thinking": {"directive": "Welcome the fan and ask about their day.", "plan": "Learn what they train for."},
    "validation": {"valid": True, "reason": "It fits."},
    "redaction": {"messages": ["Good to see you here!"]},
    "redaction_validation": {"valid": True, "reason": "It fits."},
    "vocal_redaction": {"script": "Good to see you here."},
    "reply": {"intent": "text", "messages": ["Thanks for writing!"], "plan": "Learn what they train for."},
}
INPUT_TOKENS, OUTPUT_TOKENS = 100, 20
_ids = count(1)


@dataclass
class ToolCall:
    name: str
    arguments: dict | str = field(default_factory=dict)
    finish_reason: str = "tool_calls"


@dataclass
class Content:
    """Exactly this assistant message."""

    text: str | None
    finish_reason: str = "stop"
    refusal: str | None = None


@dataclass
class HttpError:
    status: int
    message: str = "A scripted error."
    retry_after: float | None = None


@dataclass
class Body:
    """Exactly this JSON, with status 200."""

    json: dict


@dataclass
class Delayed:
    """`answer`, or else the agent's default one, after a wait. Closing the server ends the wait."""

    seconds: float
    answer: object = None


@dataclass
class Call:
    agent: str
    number: int
    """Among this agent's calls, from 1."""
    body: dict
    headers: dict

    @property
    def prompt(self):
        """The text of every message."""
        return "\n".join(str(message.get("content") or "") for message in self.body["messages"])

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", [])]

    @property
    def tool_results(self):
        return [message["content"] for message in self.body["messages"] if message["role"] == "tool"]


class ModelServer:
    def __init__(self):
        self.script = dict(DEFAULT_ANSWERS)
        self.calls = defaultdict(list)
        self.violations = []
        """Requests that a strict provider would refuse. They get a 400, and fail the `with` block."""
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._http = _HttpServer(("127.0.0.1", 0), _Handler)
        self._http.respond = self._respond
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def settings(self, model, **settings):
        """One entry of `agents`, or a `fallback`."""
        return {"model": model, "base_url": self.url} | settings

    def agents(self, *names, **settings):
        """The creator document's `agents`: the named ones, or all those that have a default answer."""
        return {name: self.settings(name, **settings) for name in names or DEFAULT_ANSWERS}

    def counts(self):
        """The number of requests of each agent that made any."""
        return {agent: len(calls) for agent, calls in self.calls.items() if calls}

    def close(self):
        self._closed.set()
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        assert self.violations == []

    def _respond(self, body, headers):
        agent = body["model"]
        with self._lock:
            call = Call(agent, len(self.calls[agent]) + 1, body, headers)
            self.calls[agent].append(call)
        if violation := _unpaired_tool_message(body["messages"]):
            self.violations.append(violation)
            return HttpError(400, violation)
        answer = self._resolve(self.script.get(agent, HttpError(404, f"No model is called {agent}.")), call)
        return answer if isinstance(answer, HttpError | Body) else Body(_completion(answer, body))

    def _resolve(self, answer, call):
        if isinstance(answer, list):
            return self._resolve(answer[min(call.number, len(answer)) - 1], call)
        if isinstance(answer, Delayed):
            self._closed.wait(answer.seconds)
            return self._resolve(answer.answer or DEFAULT_ANSWERS[call.agent], call)
        return self._resolve(answer(call), call) if callable(answer) else answer


def _unpaired_tool_message(messages):
    awaited = set()
    for message in messages:
        if message["role"] == "tool":
            if message["tool_call_id"] not in awaited:
                return f"The tool result {message['tool_call_id']} follows no call."
            awaited.remove(message["tool_call_id"])
        elif awaited:
            break
        else:
            awaited = {call["id"] for call in message.get("tool_calls") or []}
    return f"The tool calls {sorted(awaited)} have no result." if awaited else None


def _completion(answer, request):
    if isinstance(answer, dict):
        answer = _as_output(answer, request)
    if isinstance(answer, ToolCall):
        arguments = answer.arguments if isinstance(answer.arguments, str) else json.dumps(answer.arguments)
        call = {
            "id": f"call-{next(_ids)}",
            "type": "function",
            "function": {"name": answer.name, "arguments": arguments},
        }
        message = {"content": None, "tool_calls": [call]}
    else:
        message = {"content": answer.text, "refusal": answer.refusal}
    return {
        "id": f"completion-{next(_ids)}",
        "object": "chat.completion",
        "created": 1,
        "model": request["model"],
        "choices": [{"index": 0, "message": {"role": "assistant"} | message, "finish_reason": answer.finish_reason}],
        "usage": {
            "prompt_tokens": INPUT_TOKENS,
            "completion_tokens": OUTPUT_TOKENS,
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        },
    }


def _as_output(output, request):
    """A call to the tool that takes these fields, if the request offers one, or else JSON text."""
    for tool in request.get("tools", []):
        if set(output) <= set(tool["function"]["parameters"].get("properties", ())):
            return ToolCall(tool["function"]["name"], output)
    return Content(json.dumps(output))


class _HttpServer(ThreadingHTTPServer):
    request_queue_size = 512

    def handle_error(self, request, client_address):
        """Clients hang up on purpose, when they time out or are cancelled."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.respond(body, {name.lower(): value for name, value in self.headers.items()})
        failed = isinstance(answer, HttpError)
        payload = json.dumps({"error": {"message": answer.message}} if failed else answer.json).encode()
        self.send_response(answer.status if failed else 200)
        if failed and answer.retry_after is not None:
            self.send_header("Retry-After", str(answer.retry_after))
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass
