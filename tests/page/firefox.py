"""Just enough WebDriver BiDi to use a page in an unpatched Firefox, which Playwright cannot drive."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

TAB, CONTROL = "\ue004", "\ue009"
TIMEOUT = 60


@contextmanager
def running_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "These tests need Firefox on PATH."
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, open_timeout=TIMEOUT) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._numbers = count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def visit(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        answer = self._send(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        """The expression's first truthy value."""
        return self.evaluate(
            f"new Promise(function check(done) {{ const value = {expression};"
            " value ? done(value) : setTimeout(check, 20, done); })"
        )

    def type(self, keys, holding=None):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        if holding:
            actions = [{"type": "keyDown", "value": holding}, *actions, {"type": "keyUp", "value": holding}]
        self._act("key", actions)

    def click(self, selector, text=None):
        wanted = f"(element) => {json.dumps(text)} === null || element.textContent === {json.dumps(text)}"
        box = self.wait_for(
            f"[...document.querySelectorAll('{selector}')].find({wanted})?.getBoundingClientRect()"
        )
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def _act(self, device, actions):
        self._send(
            "input.performActions",
            context=self._tab,
            actions=[{"type": device, "id": device, "actions": actions}],
        )

    def _send(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv(TIMEOUT))
        assert answer["type"] == "success", answer
        return answer["result"]
