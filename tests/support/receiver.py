"""A creator's own program on loopback: it takes webhooks, and alerts sent as Apprise's `json://`."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks.webhooks import Webhook

SECRET = "whsec_c3RhZ2Vkb29yLXRlc3RzLW9ubHktMDAwMQ=="


class Receiver(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.settings = {"url": f"http://127.0.0.1:{self.server_port}/hook", "secret": SECRET}
        self.alert_url = f"json://127.0.0.1:{self.server_port}/alerts"
        self.attempts, self.accepted, self.alerts = [], [], []
        self.on_message = lambda message: None
        """May give a status, or a status and headers, to refuse the message."""
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def texts(self, author="ai"):
        return [message["text"] for message in self.accepted if message["author"] == author]

    def authors(self):
        return [message["author"] for message in self.accepted]

    def handle_error(self, request, client_address):
        """A sender that was killed hangs up."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body, answer = self.rfile.read(int(self.headers["Content-Length"])), None
        if self.path == "/alerts":
            self.server.alerts.append(json.loads(body)["message"])
        else:
            message = Webhook(SECRET).verify(body, dict(self.headers))
            self.server.attempts.append(message)
            if not (answer := self.server.on_message(message)):
                self.server.accepted.append(message)
        status, headers = answer if isinstance(answer, tuple) else (answer or 200, {})
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
