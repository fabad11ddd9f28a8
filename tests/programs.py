"""Running the real program: through pipes, or in a pseudo-terminal whose screen can be read."""

import json
import os
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "rushlight"]


def rushlight(*arguments, typed="", **env):
    data = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=data,
        capture_output=True,
        env=os.environ | env,
        check=False,
    )
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.err, done.err
    return done


def frames(*arguments, typed="", **env):
    done = rushlight(*arguments, "--json", typed=typed, **env)
    assert done.returncode == 0, done.err
    return [json.loads(line) for line in done.stdout.splitlines()]


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, command=COMMAND, **env):
        pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
        if not hasattr(pexpect, "spawn"):
            pytest.skip("no pseudo-terminals here")
        self._pexpect = pexpect
        self.screen = pyte.HistoryScreen(columns, rows, history=2000)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        env = inherited | {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | env
        arguments = [*command[1:], *map(str, arguments)]
        self.child = pexpect.spawn(command[0], arguments, env=env, dimensions=(rows, columns))
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def at_prompt(self):
        return self.lines[self.screen.cursor.y] == ">"

    def until(self, condition):
        """Reads until the screen shows some text, or a function says so."""
        met = (lambda: condition in self.text) if isinstance(condition, str) else condition
        deadline = time.monotonic() + 60
        while not met():
            assert time.monotonic() < deadline, f"never saw {condition!r} in:\n{self.text}"
            assert self._read() or met(), f"it ended before {condition!r}:\n{self.text}"
        return self

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=0.2)
        except self._pexpect.TIMEOUT:
            return True
        except self._pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def ready(self):
        return self.until(lambda: self.at_prompt)

    def _redrawn_after(self, act):
        # The prompt turns bracketed paste on each time it is drawn afresh.
        prompts = self.ready().raw.count(b"\x1b[?2004h")
        act()
        return self.until(lambda: self.raw.count(b"\x1b[?2004h") > prompts and self.at_prompt)

    def enter(self, line):
        """Types a line, and waits for the prompt after it."""
        return self._redrawn_after(lambda: self.child.send(line + "\r"))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        return self._redrawn_after(lambda: self.child.setwinsize(rows, columns))

    def exit_status(self):
        self.until(lambda: not self._read())
        self.child.wait()
        self.child.close()
        assert b"Traceback" not in self.raw, self.text
        return self.child.exitstatus
