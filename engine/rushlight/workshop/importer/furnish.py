"""Notes become features, containers, people, enemies and loot."""

import re
from itertools import chain, count

from rushlight.content.text import capital
from rushlight.workshop.importer.draft import Chance, Draft, Table, append, nest
from rushlight.workshop.importer.loot import item_for
from rushlight.workshop.importer.notes import Meaning, bare, is_key
from rushlight.workshop.importer.prose import phrases

_ORDINALS = ("second", "third", "fourth", "fifth")
_UNCOUNTED = re.compile(r"(?:\w+ )?(?:furniture|smoke|fog|haze|mist|vapou?r|gas)")


class Furnisher:
    def __init__(self, draft: Draft, chance: Chance, keys: int, rumour: str) -> None:
        """`keys` is how many the dungeon has; `rumour` is what its people say of the prize."""
        self.draft = draft
        self.chance = chance
        self.several_keys = keys > 1
        self.rumour = rumour

    def furnish(self, room: Table, meaning: Meaning) -> list[str]:
        """Put what the note means into the room, and give the ids of the keys among it."""
        keys = [self._key(phrase) for phrase in meaning.loot if is_key(phrase)]
        loot = keys + [item_for(self.draft, p) for p in meaning.loot if not is_key(p)]
        name = self._told_apart(room, bare(meaning.subject)) if meaning.subject else "curiosity"
        match meaning.sort:
            case "container":
                look = self.chance.draw(phrases()["containers"])
                _feature(room, name, f"{_sentence(meaning.subject)} {look}")["items"] = loot
            case "cover":
                text = f"{_sentence(meaning.subject)} Something is wedged underneath."
                _feature(room, name, text)["items"] = loot
            case "locked":
                _lock_up(room, name, loot)
            case "hidden":
                _feature(room, name, "Something could lie hidden there. A search would tell.")
                append(room, "hidden_items", *loot)
            case "dying":
                self._bequeath(room, name, loot)
            case _:
                self._set_out(room, name, meaning)
                if loot:
                    append(room, "items", *loot)
        return keys

    def _told_apart(self, room: Table, name: str) -> str:
        """Two of a name in one room would share their phrases, so the second is called so."""
        people = (self.draft.sections["people"][id] for id in room.get("people", ()))
        taken = {each["name"].lower() for each in (*people, *room.get("features", {}).values())}
        names = chain(
            [name], (f"{nth} {name}" for nth in _ORDINALS), (f"{name} {n}" for n in count(6))
        )
        return next(each for each in names if each.lower() not in taken)

    def _set_out(self, room: Table, name: str, meaning: Meaning) -> None:
        note = meaning.text
        if meaning.sort == "prose":
            room["text"] += f" {_sentence(note)}"
        elif meaning.sort == "person":
            rumour = {"label": "Ask about this place", "say": [f"ask {name}"], "text": self.rumour}
            self._person(room, name, note, "place", rumour)
        elif meaning.sort == "ambush":
            enemy = {"name": name, "tier": 1, "stamina": 6, "damage": "knife", "mood": "ambush"}
            append(room, "enemies", self.draft.define("enemies", name, enemy))
        elif meaning.subject:
            # A display's loot can be carried off, so its own words must not mention it.
            _feature(room, name, _sentence(meaning.subject if meaning.sort == "display" else note))

    def _key(self, phrase: str) -> str:
        name = bare(phrase)
        if self.several_keys:
            name = f"{self.chance.draw(phrases()['key_marks'])} {name}"
        key = {"name": name, "text": "It was cut for a very large lock.", "slots": 0}
        return self.draft.define("items", "door key" if name == "key" else name, key)

    def _bequeath(self, room: Table, name: str, loot: list[str]) -> None:
        topic = {
            "label": "Hear their last wish",
            "say": [f"comfort {name}"],
            "text": "'Take it. Get further than I did.'",
            "once": True,
            "do": [{"give": item} for item in loot],
        }
        self._person(room, name, "Past help, and clutching a bundle.", "last-wish", topic)

    def _person(self, room: Table, name: str, text: str, topic_id: str, topic: Table) -> None:
        person = {"name": name, "proper": False, "text": text, "topics": {topic_id: topic}}
        append(room, "people", self.draft.define("people", name, person))


def _sentence(text: str) -> str:
    return capital(text) + ("" if text.endswith((".", "!", "?")) else ".")


def _feature(room: Table, name: str, text: str) -> Table:
    feature = {"name": name, "text": text}
    if name.startswith(("remains", "rubble", "debris", "bones")) or _UNCOUNTED.fullmatch(name):
        feature["plural"] = name
    return nest(room, "features", name.split(" of ")[0], feature)


def _lock_up(room: Table, name: str, loot: list[str]) -> None:
    """An action, not a plain lock, so that a key inside can be had without improvising."""
    _feature(room, name, "The lock is small and clever.")
    action = {
        "label": f"Work at the lock of the {name}",
        "say": [f"crack {name}"],
        "text": "The last ward gives.",
        "once": True,
        "approach": "tinker",
        "tier": 1,
        "do": [{"give": item} for item in loot],
        "threats": [
            {"text": "A needle springs from the lock", "harm": "small-beast"},
            {"text": "The lock holds", "fail": True},
        ],
    }
    nest(room, "actions", f"crack {name}", action)
