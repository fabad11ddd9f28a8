"""How many of the sample house rules the built-in compiler reads rightly.

Models that had not seen the code wrote `dev`, `held-out` and `fresh`, and one that had wrote `own`.
All but `fresh` have been used in tuning, so they guard against slips and say nothing of new rules.

`right` is model-labelled: the values that a right reading sets, {} for a rule that holds already,
and null where none is known. They are read against the first release's packs, so that rebalancing
moves no label.
"""

import json
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from rushlight.content.load import load_pack
from rushlight.workshop.packs.edits import Reading, dotted
from rushlight.workshop.packs.matcher import readings
from rushlight.workshop.packs.matcher.glossary import Glossary

TESTS = Path(__file__).parents[1] / "tests"
SETS = ("dev", "held-out", "own", "fresh")


@cache
def glossary(pack: str) -> Glossary:
    return Glossary(load_pack(TESTS / "released" / "packs" / pack))


def offered(rule: dict[str, Any]) -> list[Reading]:
    made = (each for each in readings(glossary(rule["rules"]), rule["said"]) if each.change)
    first = list(islice(made, 3))
    return first[:1] if first and first[0].exact else first


def values(reading: Reading) -> dict[str, Any]:
    return {dotted(e.path): e.value for e in reading.edits if e.path[-1] not in ("text", "say")}


def verdict(rule: dict[str, Any]) -> str:
    found = offered(rule)
    right = any(values(each) == rule["right"] for each in found)
    if found and found[0].exact:
        return "exact" if right else "exact and wrong"
    return "among the three" if right else "missed"


def score(name: str) -> Counter[str]:
    text = (TESTS / "samples" / "house-rules" / f"{name}.jsonl").read_text(encoding="utf-8")
    return Counter(verdict(json.loads(line)) for line in text.splitlines())


if __name__ == "__main__":
    for name in SETS:
        print(f"{name}: {', '.join(f'{n} {said}' for said, n in score(name).most_common())}")
