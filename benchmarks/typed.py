"""The labelled answers to lines typed in natural play, and those that have changed since.

Run it with: python benchmarks/typed.py [--changed]
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from typed_lines import answer, game_for, read


def main() -> None:
    lines = read("held-out.jsonl")
    for parser in ("release", "grammar"):
        labels = Counter(each[parser]["label"] for each in lines)
        print(f"{parser}: {labels['fitting'] / len(lines):.0%} of {len(lines)} fit. {dict(labels)}")
    now = [(each, answer(game_for(each), each["typed"])) for each in lines]
    changed = [(each, given) for each, given in now if given != each["grammar"]["answer"]]
    print(f"{len(changed)} answers have changed since they were labelled.")
    for each, given in changed if "--changed" in sys.argv else ():
        print(f"{each['typed']} ({each['grammar']['label']}; {each['meant']})\n    {given}")


if __name__ == "__main__":
    main()
