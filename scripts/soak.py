"""Long random play, and killing the game in mid-command. It is too slow for CI.

Run it with: python scripts/soak.py [--commands N] [--kills N] [--seed N]   (kills need POSIX)
It exits 1 after a crash, a stuck prompt, a listed choice refused or an answered command lost.
"""

import argparse
import json
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from rushlight import cli
from rushlight.content.adventure import Adventure
from rushlight.content.files import bundled_adventures, bundled_packs
from rushlight.content.load import load_adventure
from rushlight.delves import Delve
from rushlight.delves.shelf import bundled_themes
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Forbidden
from rushlight.journal import Run
from rushlight.journal.reader import Reader
from rushlight.journal.recording import frames
from rushlight.play.game import Game
from rushlight.play.start import load_world
from rushlight.workshop.playtest import routes
from rushlight.workshop.playtest.policy import Plan
from rushlight.workshop.playtest.runs import STUCK_AFTER, player_for

TYPING = Path(__file__).parents[1] / "tests" / "samples" / "typing" / "unlabelled.txt"
DEEDS = (
    *("take {}", "drop {}", "x {}", "open {}", "use {}", "attack {}", "talk to {}", "push {}"),
    *("put {} in {}", "give {} to {}", "throw {} at {}", "show {} to {}", "use {} on {}"),
    *("ask {} about {}", "{}, attack {}", "try break {}", "take all except {}", "what is {}?"),
    *("undo", "again", "swap torch", "douse", "journal", "map", "sheet", "why", "1; 1", "{}"),
)
# The guide, if any, and how often a random choice or a typed line takes its place.
STYLES = (
    ("random", 0.0, 0.15),
    ("naive", 0.1, 0.15),
    ("naive", 0.02, 0.05),
    ("careful", 0.03, 0.1),
)
LONGEST = 600
RUNS_A_PLACE = 40


class Fault(Exception):
    pass


@cache
def natural_lines() -> list[str]:
    return TYPING.read_text(encoding="utf-8").splitlines()


def typed_line(game: Game, chance: Random) -> str:
    """One sentence, or two joined, since the second meets a state that no prompt has shown."""
    first = chance.choice((sentence(game, chance), chance.choice(game.frame.choices).command))
    joined = f"{first}{chance.choice(('; ', ', ', ' and '))}{sentence(game, chance)}"
    return joined if chance.random() < 0.3 else sentence(game, chance)


def sentence(game: Game, chance: Random) -> str:
    frame, kind = game.frame, chance.random()
    if kind < 0.35:
        return chance.choice(natural_lines())
    if kind < 0.5:
        return chance.choice([w for v in game.crawl.registry.verbs.values() for w in v.words])
    scene = frame.scene
    things = (*scene.foes, *scene.items, *scene.people, *scene.features, *frame.status.inventory)
    names = ["it", *(thing.name for thing in things), *(way.direction for way in scene.exits)]
    return chance.choice(DEEDS).format(*chance.choices(names, k=2))


@cache
def bundled(id: str) -> tuple[Adventure, Plan]:
    adventure = load_adventure(id)
    return adventure, routes.proved(adventure)


def places(chance: Random) -> Iterator[tuple[str, str, Adventure, Plan]]:
    """Each with its kind and its full name, for ever."""
    while True:
        for id in bundled_adventures():
            yield id, id, *bundled(id)
        for theme in bundled_themes():
            seed, depth = str(chance.randrange(10**6)), chance.choice((1, 1, 1, 2, 3, 5, 7, 10))
            adventure = Delve(theme, seed, depth).adventure()
            name = f"{theme}, seed {seed}, depth {depth}"
            yield "delves", name, adventure, routes.proved(adventure)


def play(game: Game, plan: Plan, style: tuple[str, float, float], said: list[str]) -> None:
    policy, whim, typing = style
    chance, guide = Random(game.crawl.settings.seed), player_for(policy, plan)
    guide.begin(game, chance)
    frame, waited = game.frame, 0
    while not frame.ending and len(said) < LONGEST:
        if not frame.choices or waited > STUCK_AFTER:
            raise Fault(f"Stuck at the {frame.phase} prompt.")
        if chance.random() < typing:
            line = typed_line(game, chance)
        elif frame.error or chance.random() < whim:
            line = chance.choice(frame.choices).command
        else:
            line = guide.choose(frame)
        listed = not frame.error and any(choice.command == line for choice in frame.choices)
        said.append(line)
        frame = game.send(line)
        if frame.error and listed and not isinstance(game.refusal, Forbidden):
            raise Fault(f"A listed choice was refused: {frame.error}")
        if chance.random() < 0.1:
            json.dumps(frame.as_dict())
        waited = 0 if frame.phase in HERO_TURN else waited + 1


def soak(commands: int, chance: Random) -> int:
    tally, seen = Counter[tuple[str, str]](), {id: set[str]() for id in bundled_adventures()}
    played = faults = 0
    for kind, name, adventure, plan in places(chance):
        rules = chance.choice(list(bundled_packs()))
        world = load_world(adventure, rules)
        for _ in range(RUNS_A_PLACE):
            seed, style, said = str(chance.randrange(10**9)), chance.choice(STYLES), list[str]()
            game = Game(world, Settings(seed, quick=True, unfolded=style[0] != "random"))
            try:
                play(game, plan, style, said)
            except Exception:
                faults += 1
                print(f"{name}, {rules}, seed {seed}, {style}, ending {said[-4:]}")
                print(traceback.format_exc(limit=-4), flush=True)
            played += len(said)
            won = bool(game.frame.ending and game.frame.ending.win)
            tally.update({(kind, "runs"): 1, (kind, "wins"): won, (kind, "commands"): len(said)})
            seen.get(kind, set()).update(game.crawl.state.visits)
        if played >= commands:
            break
    for kind in sorted({kind for kind, _ in tally}):
        figures = [f"{tally[kind, what]:,} {what}" for what in ("commands", "runs", "wins")]
        if kind in seen:
            figures.append(f"{len(seen[kind])} of {len(bundled(kind)[0].rooms)} rooms")
        print(f"{kind}: {', '.join(figures)}")
    print(f"{played:,} commands, {faults} faults", flush=True)
    return faults


def play_until_killed(arguments: list[str], chance: Random) -> list[dict[str, object]]:
    """Gives the frames that answered. The game is forked, so that it need import nothing again."""
    (typed_out, typed_in), (shown_out, shown_in) = os.pipe(), os.pipe()
    if not (child := os.fork()):
        os.dup2(typed_out, 0)
        os.dup2(shown_in, 1)
        # The inherited streams remember what they were, such as a file that can seek.
        sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
        try:
            cli.main([*arguments, "--json"])
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(typed_out)
    os.close(shown_in)
    with open(typed_in, "w", buffering=1) as keys, open(shown_out, "rb") as screen:  # noqa: PTH123
        lines = [screen.readline()]
        for left in reversed(range(chance.randint(1, 6))):
            if not lines[-1]:
                raise Fault(f"'{' '.join(arguments)}' stopped by itself.")
            choices = [choice["command"] for choice in json.loads(lines[-1])["choices"]]
            print(chance.choice([*choices, "undo"]), file=keys)
            if left:
                lines.append(screen.readline())
        time.sleep(chance.uniform(0, 0.003))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        lines += screen.readlines()
    answers = [json.loads(line) for line in lines[1:] if line.endswith(b"\n")]
    return [frame for frame in answers if not frame["error"]]


def kill(kills: int, chance: Random) -> int:
    faults, answered, names = 0, 0, count()
    with tempfile.TemporaryDirectory() as folder:
        save, kept = None, 0
        for _ in range(kills):
            arguments = ["resume", str(save)]
            if save is None:
                save, kept = Path(folder, f"{next(names)}.jsonl"), 1
                arguments = chance.choice(
                    [["delve"], *(["play", id] for id in bundled_adventures())]
                )
                arguments += ["--rules", chance.choice(list(bundled_packs())), "--save", str(save)]
                arguments += ["--seed", str(chance.randrange(10**6)), "--quick"]
            answers = play_until_killed(arguments, chance)
            with Reader(save) as reader:
                stored = list(frames(reader))
            if stored[kept : kept + len(answers)] != answers:
                faults += 1
                print(f"An answered command was lost: {' '.join(arguments)}", flush=True)
            answered, kept = answered + len(answers), len(stored)
            if stored[-1]["ending"] or kept > LONGEST:
                Run.open(save).close()
                save = None
    print(f"{kills:,} kills, {answered:,} commands answered, {faults} faults")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--commands", type=int, default=1_000_000)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    faults = soak(args.commands, Random(args.seed)) if args.commands else 0
    return int(bool(faults + (kill(args.kills, Random(args.seed)) if args.kills else 0)))


if __name__ == "__main__":
    sys.exit(main())
