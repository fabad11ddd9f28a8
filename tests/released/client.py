"""A program that knows only the first release's docs/protocol.md. Usage: client.py RULES FOLDER"""

import json
import random
import subprocess
import sys
from pathlib import Path

import rushlight

PHASES = {"creation", "town", "crawl", "talking", "fight", "threat", "stakes", "assigning"}
PHASES |= {"resisting", "resting", "dying", "dice", "ended"}
FRAME = {"text": str, "events": list, "phase": str, "choices": list, "status": dict}
STATUS = {"room": str, "place": str, "round": int, "minute": int, "time": str, "light": int}
STATUS |= {"dark": bool, "ivory": int}
STATUS |= dict.fromkeys(("items", "vitals", "clocks", "conditions"), (list, tuple))
EVENTS = {
    "moved": "room",
    "roll": "purpose dice",
    "resolved": "kind success levels effect",
    "event_roll": "dice outcome",
    "omen": "event",
    "event": "event",
    "light_lit": "item",
    "light_low": "minutes",
    "gained": "item count",
    "lost": "item count",
    "acted": "key",
    "found": "key",
    "unlocked": "key",
    "clock": "clock filled segments",
    "condition_gained": "who condition",
    "condition_cleared": "who condition",
    "harmed": "who amount cause",
    "joined": "companion",
    "encounter": "enemies mood",
    "wounded": "enemy amount",
    "form_changed": "enemy form",
    "spotlight_seized": "enemy",
    "defeated": "enemy",
    "ended": "ending win",
}


def checked(frame):
    for shape, table in ((FRAME, frame), (STATUS, frame["status"])):
        for key, kind in shape.items():
            assert isinstance(table[key], kind), key
    assert frame["phase"] in PHASES
    assert frame["error"] is None or isinstance(frame["error"], str)
    assert frame["ending"] is None or {"id", "win"} <= set(frame["ending"])
    assert bool(frame["choices"]) != bool(frame["ending"])
    assert all(isinstance(c["command"] + c["label"], str) for c in frame["choices"])
    assert all(isinstance(id, str) for id in frame["status"]["items"])
    for meter in (*frame["status"]["vitals"], *frame["status"]["clocks"]):
        assert {"name", "value"} <= set(meter)
    for event in frame["events"]:
        assert set(EVENTS.get(event["type"], "").split()) <= set(event), event
    return frame


def command(*arguments):
    return [sys.executable, "-m", "rushlight", *map(str, arguments)]


def session(arguments, bot, most):
    """Plays by the choices alone, and gives every frame that was not refused."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command(*arguments, "--json"), **pipes) as game:

        def send(line):
            print(line, file=game.stdin, flush=True)
            return checked(json.loads(game.stdout.readline()))

        frames = [checked(json.loads(game.stdout.readline()))]
        while len(frames) < most and not frames[-1]["ending"]:
            frames.append(send(bot.choice(frames[-1]["choices"])["command"]))
            assert frames[-1]["error"] is None, frames[-1]["error"]
        refused = send("take the moon")
        assert refused["error"]
        assert refused["status"] == frames[-1]["status"]
        print("quit", file=game.stdin, flush=True)
        assert game.stdout.read() == ""
    assert game.returncode == 0
    return frames


def use_the_protocol(rules, save):
    bot = random.Random(1)
    play = ("play", "the-silver-mint", "--rules", rules, "--seed", 7, "--save", save)
    first = session(play, bot, 60)
    second = session(("resume", save), bot, 30)
    assert first[0]["phase"] == "creation"
    assert second[0]["status"] == first[-1]["status"]
    again = subprocess.check_output(command("replay", save, "--json")).splitlines()
    assert list(map(json.loads, again)) == first + second[1:]


def use_the_api(rules):
    adventure = rushlight.load_adventure("the-chandlers-cellar")
    game = rushlight.new_game(adventure, rules=rules, seed=7, quick=True, name="Ada", light="turns")
    twin = rushlight.new_game("the-chandlers-cellar", rules, seed=7, name="Ada")
    assert isinstance(game, rushlight.Game)
    frame, bot = game.frame, random.Random(7)
    for _ in range(200):
        if frame.ending:
            break
        line = bot.choice(frame.choices).command
        frame = game.send(line, elapsed=0)
        assert isinstance(frame, rushlight.Frame)
        assert frame is game.frame
        told = checked(frame.as_dict())
        assert json.dumps(told) == json.dumps(twin.send(line).as_dict())
        assert (frame.text, frame.phase, frame.error) == (told["text"], told["phase"], None)
        assert (len(frame.events), frame.status.room) == (
            len(told["events"]),
            told["status"]["room"],
        )
    try:
        rushlight.load_adventure("no-such-adventure")
    except rushlight.RushlightError:
        return
    raise AssertionError("a missing adventure was loaded")


if __name__ == "__main__":
    use_the_api(sys.argv[1])
    use_the_protocol(sys.argv[1], Path(sys.argv[2], "client.jsonl"))
