"""Drives headless Chromium over its debugging pipe."""

import base64
import json
import os
import select
import subprocess
import time

import support

KEYS = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
FLAGS = [
    *"--headless --remote-debugging-pipe --disable-gpu --no-first-run --disable-sync".split(),
    *"--disable-background-networking --disable-component-update --disable-dev-shm-usage".split(),
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


class Browser:
    def __init__(self, folder):
        flags = [*FLAGS, f"--user-data-dir={folder}/chromium"] + ["--no-sandbox"] * (
            os.geteuid() == 0
        )
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env={**os.environ, "HOME": str(folder)},
        )
        self.unread, self.events, self.last_id, self.session = b"", [], 0, {}

    def close(self):
        support.end_family(self.process)
        self.process.__exit__(None, None, None)

    def receive(self, end):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], max(0, end - time.monotonic()))[0]
            more = self.process.stdout.read(1 << 20) if ready else b""
            assert more, "Chromium did not answer"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        end = time.monotonic() + 60
        while (message := self.receive(end)).get("id") != self.last_id:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def open(self, path, width=1440, height=900, scheme="light"):
        self.session, self.events = {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Network", "Log":
            self.call(f"{domain}.enable")
        size = dict(width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setDeviceMetricsOverride", **size)
        preference = {"name": "prefers-color-scheme", "value": scheme}
        self.call("Emulation.setEmulatedMedia", features=[preference])
        self.visit(path.as_uri())

    def visit(self, url, anew=False):
        """Without `anew`, an address that differs only after its # loads nothing."""
        if anew:
            self.call("Page.navigate", url="about:blank")
            self.events = [
                event for event in self.events if "Network" not in event.get("method", "")
            ]
        self.call("Page.navigate", url=url)
        end = time.monotonic() + 60
        while self.value("location.protocol + document.readyState") != "file:complete":
            assert time.monotonic() < end, "the page did not load"
            time.sleep(0.02)

    def heard(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(e => e.innerText)")

    def click(self, selector, text=""):
        x, y = self.value(
            f"""(() => {{
                const all = [...document.querySelectorAll('{selector}')];
                const found = all.find(e => e.textContent.includes({json.dumps(text)}));
                found.scrollIntoView({{block: 'center'}});
                const box = found.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})()"""
        )
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def drag(self, selector, start, end):
        """Between two fractions of the element's width."""
        box = self.value(
            f"""(found => (found.scrollIntoView({{block: 'center'}}),
            found.getBoundingClientRect().toJSON()))(document.querySelector('{selector}'))"""
        )
        for kind, part in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            point = dict(x=box["x"] + part * box["width"], y=box["y"] + 5)
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def press(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else "" if key in KEYS else key
            details = dict(key=key, windowsVirtualKeyCode=KEYS.get(key, 0))
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **details)
            self.call("Input.dispatchKeyEvent", type="keyUp", **details)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
