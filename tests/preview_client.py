"""Asks a preview that the test has started, as its page would."""

import http.client
import json
from urllib.parse import urlsplit


class Client:
    def __init__(self, address):
        self.port, self.tag = urlsplit(address).port, ""

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def post(self, path, asked=None, **headers):
        """As the page does, with its origin and token, unless `headers` gives others or None."""
        own = {"Origin": f"http://127.0.0.1:{self.port}"}
        status, body = self._ask("POST", "/token", b"", own)
        own["X-Cardgen-Token"] = json.loads(body)["token"] if status == 200 else ""
        sent = {name: value for name, value in (own | headers).items() if value is not None}
        return self._ask("POST", path, json.dumps(asked), sent)

    def _ask(self, method, path, body, headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def json(self, path):
        status, body = self.get(path)
        assert status == 200, body
        return json.loads(body)

    def until(self, wanted):
        """The first state that is settled and as wanted. No news at all fails the request."""
        while True:
            state = self.json(f"/state?seen={self.tag}")
            self.tag = state["tag"]
            if state["settled"] and wanted(state):
                return state
