"""A real Chromium on a site served from loopback, for the tests, a benchmark and a screenshot."""

import os
import shutil
import threading
from contextlib import contextmanager

from rushlight.web.publishing.serving import Preview

# Nothing but the page under test may use the network.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_LISTEN = """
window.seen = [];
addEventListener("rushlight:frame", (event) => seen.push(event.detail));
window.violations = [];
addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
window.frameAfter = (count) => new Promise((resolve) => {
  const check = () => seen.length > count && resolve(seen.at(-1));
  addEventListener("rushlight:frame", check);
  check();
  setTimeout(resolve, 120000, null);
});
"""


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def serving(files, port=0):
    """`files` may be changed while it serves."""
    with Preview(files, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Tab:
    """Plays as a reader does, through the roles and names that the page promises."""

    def __init__(self, context):
        self.page = page = context.new_page()
        self.inside = page.main_frame  # or the frame that holds the game
        self.faults = []
        page.set_default_timeout(60_000)
        page.add_init_script(_LISTEN)
        page.on("pageerror", lambda error: self.faults.append(str(error)))

    def visit(self, address):
        self.page.goto(address)
        return self.frame_after(0)

    def reload(self):
        self.page.reload()
        return self.frame_after(0)

    @property
    def frame(self):
        return self.inside.evaluate("seen.at(-1)")

    @property
    def command(self):
        return self.inside.get_by_role("textbox", name="Command")

    @property
    def log(self):
        return self.inside.get_by_role("log")

    @property
    def notice(self):
        return self.inside.locator("#notice")

    def button(self, name):
        return self.inside.get_by_role("button", name=name, exact=True).first

    def frame_after(self, count):
        frame = self.inside.evaluate("count => frameAfter(count)", count)
        assert frame, f"No frame came. {self.notice.inner_text()} {self.faults}"
        return frame

    def answer_to(self, act):
        count = self.inside.evaluate("seen.length")
        act()
        return self.frame_after(count)

    def type(self, line):
        self.command.fill(line)
        return self.answer_to(lambda: self.page.keyboard.press("Enter"))

    def click(self, name):
        return self.answer_to(self.button(name).click)

    def play(self, lines):
        """Many commands through the command line, with no round trip for each."""
        return self.inside.evaluate(
            """async (lines) => {
              const input = document.querySelector("#command"), frames = [];
              for (const line of lines) {
                const count = seen.length;
                input.value = line;
                input.form.requestSubmit();
                frames.push(await frameAfter(count));
              }
              return frames;
            }""",
            lines,
        )
