"""The Claude compiler, through the real SDK, against a stand-in for the API on loopback."""

import json
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rushlight.content.load import load_pack
from rushlight.workshop.packs import claude
from tabletop import Table

pytest.importorskip("anthropic")

KEY = "dummy-key-for-loopback"
SAID = "heroes are a little hardier"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append((self.path, self.headers, body))
        if self.server.reply is None:
            self.server.closing.wait(10)
            return
        status, reply = self.server.reply
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(data) + self.server.missing))
        self.send_header(*self.server.pause)
        self.end_headers()
        while self.server.trickles and not self.server.closing.wait(0.02):
            with suppress(OSError):
                self.wfile.write(b" ")
        with suppress(OSError):
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def api(monkeypatch, no_service):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.missing, server.closing = [], 0, threading.Event()
    server.pause, server.trickles = ("retry-after-ms", "1"), False
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


def message(text, stop_reason="end_turn"):
    thinking = {"type": "thinking", "thinking": "", "signature": "x"}
    return 200, {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": claude.DEFAULT_MODEL,
        "content": [thinking, {"type": "text", "text": text}],
        "stop_reason": stop_reason,
        "stop_sequence": None,
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }


def change(edits, summary="Heroes start with 18 Stamina.", cannot=""):
    listed = [{"path": path.split("."), "toml": toml} for path, toml in edits.items()]
    return json.dumps({"cannot": cannot, "summary": summary, "edits": listed})


def error(status, kind, text="No."):
    return status, {"type": "error", "error": {"type": kind, "message": text}}


HARDIER = change({"vars.max_stamina.start": "18"})


def test_the_models_change_is_saved_played_and_reverted(api, rules, fork, monkeypatch):
    folder, api.reply = fork(), message(HARDIER)
    monkeypatch.setenv("RUSHLIGHT_MODEL", "claude-opus-5-6")
    assert rules("fix", folder, SAID, "--yes").status == 0

    ((path, headers, body),) = api.requests
    assert (path, body["model"]) == ("/v1/messages", "claude-opus-5-6")
    assert headers["authorization"] == f"Bearer {KEY}"
    assert body["output_config"]["format"] == {"type": "json_schema", "schema": claude.SCHEMA}
    assert SAID in body["messages"][0]["content"]
    assert "[vars.max_stamina]" in body["messages"][0]["content"]
    assert str(folder) not in json.dumps(body)

    room = '[rooms.start]\ntext = "A room."'
    assert Table(room, folder).stat("stamina") == Table(room).stat("stamina") + 2
    assert load_pack(folder).fixes[0].compiler == "claude-opus-5-6"
    assert rules("revert", folder, "--yes").status == 0
    assert Table(room, folder).stat("stamina") == Table(room).stat("stamina")


def test_a_model_can_write_what_the_grammar_cannot(api, rules, fork):
    action = '{ at = "crawl", say = ["pray"], dice = "d2", outcomes = { heard = { roll = "1-2", do = [{ give = "torch" }] } } }'  # noqa: E501
    folder = fork()
    api.reply = message(change({"actions.pray": action}, "Praying \x1b[31mbrings a torch."))
    result = rules("fix", folder, "praying brings a torch", "--yes", "--model", "claude-haiku-5-5")
    assert api.requests[0][2]["model"] == "claude-haiku-5-5"
    assert "\x1b" not in result.out
    table = Table('[rooms.start]\ntext = "A room."\nlit = true', folder)
    had = table.state.items.get("torch", 0)
    table.do("pray")
    assert table.state.items["torch"] == had + 1


FAILURES = {
    "prose": (message("Certainly! Here is your change."), "not a change"),
    "wrong shape": (message('{"edits": "all"}'), "not a change"),
    "not a message": ((200, b"<html>Gateway</html>"), "not a change"),
    "empty message": ((200, {}), "not a change"),
    "cut off": (message(HARDIER[:40], "max_tokens"), "cut off"),
    "cut off, yet whole": (message(HARDIER, "max_tokens"), "cut off"),
    "refusal": (message(HARDIER, "refusal"), "declined"),
    "schema failed": (message(HARDIER, "schema_enforcement_failed"), "not a change"),
    "cannot": (message(change({}, cannot="There is no WIL. Try WIS.")), "Try WIS."),
    "bad key": (error(401, "authentication_error"), "did not accept ANTHROPIC_API_KEY"),
    "no model": (error(404, "not_found_error"), "has no model"),
    "rate limit": (error(429, "rate_limit_error"), "rate limit"),
    "overloaded": (error(529, "overloaded_error"), "overloaded"),
    "bad request": (error(400, "invalid_request_error", f"Bad {KEY}"), "It said: Bad [the key]."),
    "forbidden": (error(403, "permission_error", "Not in your region"), "Not in your region"),
    "all thinking": (message("", "max_tokens"), "32,000 tokens on thinking"),
}
BAD_CHANGES = {
    "approves itself": ({"pack.status": '"approved"'}, "which a fix may not"),
    "by another spelling": ({"Pack.status": '"approved"'}, "which a fix may not"),
    "rewrites the log": ({"fixes.said": '""'}, "which a fix may not"),
    "names a file": ({"numbers./tmp/x": "1"}, "no place in a pack"),
    "two values": ({"numbers.push_cost": '2\n[pack]\nid = "x"'}, "not one TOML value"),
    "a fraction": ({"numbers.push_cost": "1.5"}, "no pack holds"),
    "control characters": ({"actions.feast.text": '"\\u001b[2J"'}, "no pack holds"),
    "undeclared var": ({"actions.feast.do": '[{ add = "wil" }]'}, "'wil' is used but not declared"),
    "python": ({"formulas.ticks": "\"__import__('os')\""}, "no function"),
    "a gap": ({"actions.mood.outcomes.noticed.roll": '"5"'}, "no outcome covers 4"),
    "removes a need": ({"numbers.push_cost": ""}, "procedure uses 'push_cost'"),
    "removes nothing": ({"numbers.wil": ""}, "not in the pack"),
    "inside a number": ({"numbers.push_cost.x": "1"}, "is no table"),
    "unread number": ({"numbers.crit_range": "19"}, "nothing reads"),
    "unplayed action": ({"actions.pray": "{ do = [{ heal = 1 }] }"}, "nothing would ever play"),
    "only wording": ({"help.light.text": '"Torches last a day."'}, "only the wording"),
    "no change": ({"numbers.push_cost": "1"}, "already says that"),
    "a loop": ({"actions.suffer-harm.do": '[{ harm = "knife" }]'}, "loop"),
}
FAILURES |= {name: (message(change(edits)), why) for name, (edits, why) in BAD_CHANGES.items()}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_named_and_the_pack_is_untouched(api, rules, fork, contents, failure):
    folder, (api.reply, reason) = fork(), FAILURES[failure]
    before = contents(folder)
    result = rules("fix", folder, SAID, "--yes")
    assert result.status == 1 and reason in result.err
    assert KEY not in result.err
    assert contents(folder) == before


def test_a_model_can_write_a_trigger(api, rules, fork):
    folder, api.reply = fork(), message(change({"pack.on.search": '[{ condition = "dazed" }]'}))
    assert rules("fix", folder, "when I search I get dizzy", "--yes").status == 0
    assert "fight_end" in api.requests[0][2]["system"]
    table = Table('[rooms.start]\ntext = "A room."\nlit = true', folder)
    table.do("search")
    assert "hero.dazed" in table.state.conditions


def test_a_timeout(api, rules, fork, monkeypatch):
    api.reply = None
    monkeypatch.setenv("RUSHLIGHT_MODEL_TIMEOUT", "0.05")
    assert "did not answer within 0.05 seconds" in rules("fix", fork(), SAID, "--yes").err


def test_a_reply_that_trickles_is_given_up_too(api, rules, fork, monkeypatch):
    api.reply, api.missing, api.trickles = message(HARDIER), 10_000, True
    monkeypatch.setenv("RUSHLIGHT_MODEL_TIMEOUT", "0.2")
    assert "did not answer within 0.2 seconds" in rules("fix", fork(), SAID, "--yes").err


@pytest.mark.parametrize(
    ("seconds", "pauses", "told"),
    [("2", [], "asks for a wait of 20 seconds"), ("60", [20], "Trying again in 20 seconds")],
)
def test_a_pause_is_shown_and_never_outlasts_the_timeout(
    api, rules, fork, monkeypatch, seconds, pauses, told
):
    api.reply, api.pause, slept = error(429, "rate_limit_error"), ("retry-after", "20"), []
    monkeypatch.setenv("RUSHLIGHT_MODEL_TIMEOUT", seconds)
    monkeypatch.setattr("time.sleep", slept.append)
    assert told in rules("fix", fork(), SAID, "--yes").err
    assert (slept, len(api.requests)) == (pauses, 1 + len(pauses))


def test_a_connection_that_breaks_in_the_middle_of_the_reply(api, rules, fork):
    api.reply, api.missing = message(HARDIER), 50
    assert "the connection broke" in rules("fix", fork(), SAID, "--yes").err


def test_a_missing_sdk_says_how_to_install_it(api, rules, fork, monkeypatch):
    monkeypatch.setitem(sys.modules, "anthropic", None)
    assert "rushlight[anthropic]" in rules("fix", fork(), SAID).err


def test_the_grammar_can_be_chosen_and_sends_nothing(api, rules, fork):
    assert rules("fix", fork(), "pushing costs 2", "--yes", "--compiler", "grammar").status == 0
    assert not api.requests
