"""Debian's Firefox and WebKit. Playwright drives only its own builds, so this uses WebDriver."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import httpx
from websockets.sync.client import connect

from tests.support.browser import UNHURRIED
from tests.support.needs import need
from tests.support.waiting import wait_until

STARTING_S = 90
FIREFOX_PREFERENCES = {
    # It would otherwise call on its maker's services as it starts.
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "app.normandy.enabled": False,
    # Fewer processes, for a quicker start.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
}


@dataclass
class DrivenPage:
    go: Any
    run: Any
    """From an expression to its value."""
    act: Any
    """Takes one of WebDriver's input sources, with its actions."""

    def open(self, url):
        self.go(url)
        self.run(f"(() => {UNHURRIED})() ?? null")
        self.run(
            '(window.errors = [], addEventListener("error", (event) => errors.push(event.message)), null)'
        )

    def texts(self, selector):
        return self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.textContent)"
        )

    def wait_for(self, selector):
        wait_until(lambda: self.texts(selector))

    def point(self, selector, *moves):
        """Presses the mouse on the element's middle, and lets go after any moves."""
        self.wait_for(selector := f"{selector}:not(:disabled)")
        x, y = self.run(f"""(() => {{
            const element = document.querySelector({json.dumps(selector)});
            element.scrollIntoView({{ block: "center" }});
            const box = element.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        }})()""")
        first, *rest = ({"type": "pointerMove", "x": x + dx, "y": y + dy} for dx, dy in ((0, 0), *moves))
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.act({"type": "pointer", "id": "mouse", "actions": steps})


@contextmanager
def _running(*command, home, **options):
    """With all the processes that it starts."""
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home))
    environment = os.environ | folders | options.pop("environment", {})
    with subprocess.Popen(command, env=environment, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    need(program and os.name == "posix", "Firefox")
    lines = (
        f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in FIREFOX_PREFERENCES.items()
    )
    (home / "user.js").write_text("".join(lines), encoding="utf-8")
    arguments = ("--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
    with _running(program, *arguments, home=home, stderr=subprocess.PIPE, text=True) as process:
        address = next(line.split()[-1] for line in process.stderr if "BiDi listening on" in line)
        threading.Thread(target=process.stderr.read, daemon=True).start()
        with connect(f"{address}/session", proxy=None, open_timeout=STARTING_S) as link:
            numbers = itertools.count()

            def call(method, **params):
                link.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                answer = json.loads(link.recv(STARTING_S))
                assert answer["type"] == "success", answer
                return answer["result"]

            def run(expression):
                where = {"target": {"context": tab}, "awaitPromise": False}
                answer = call("script.evaluate", expression=f"JSON.stringify({expression})", **where)
                assert answer["type"] == "success", answer
                return json.loads(answer["result"]["value"])

            call("session.new", capabilities={})
            tab = call("browsingContext.getTree")["contexts"][0]["context"]
            yield DrivenPage(
                lambda url: call("browsingContext.navigate", context=tab, url=url, wait="complete"),
                run,
                lambda source: call("input.performActions", context=tab, actions=[source]),
            )


@contextmanager
def webkit(home):
    need(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"), "webkit2gtk-driver and xvfb")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "1366x800x24", "-nolisten", "tcp")
        display = stack.enter_context(_running(*screen, home=home, stdout=subprocess.PIPE, text=True))
        environment = {"DISPLAY": f":{display.stdout.readline().strip()}", "NO_AT_BRIDGE": "1"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no graphics card.
        stack.enter_context(_running("WebKitWebDriver", f"--port={port}", home=home, environment=environment))
        driver = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=STARTING_S)
        )

        def is_up():
            with suppress(httpx.ConnectError):
                return driver.get("/status").is_success

        def call(path, **body):
            answer = driver.post(path, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        wait_until(is_up)
        session = f"/session/{call('/session', capabilities={})['sessionId']}"
        call(f"{session}/window/rect", width=1366, height=800)
        yield DrivenPage(
            lambda url: call(f"{session}/url", url=url),
            lambda expression: call(f"{session}/execute/sync", script=f"return {expression}", args=[]),
            lambda source: call(f"{session}/actions", actions=[source]),
        )
