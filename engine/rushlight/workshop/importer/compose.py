"""From a floor plan to a draft adventure that can be won."""

from rushlight.content.source import FORMAT
from rushlight.content.standard import IDS
from rushlight.content.text import counted, one_line
from rushlight.workshop.importer import doors
from rushlight.workshop.importer.bearings import WALLS, bearings
from rushlight.workshop.importer.draft import Chance, Draft, Table, append, nest, slug
from rushlight.workshop.importer.export import Export, Kind
from rushlight.workshop.importer.furnish import Furnisher
from rushlight.workshop.importer.loot import figures_of
from rushlight.workshop.importer.notes import bare, is_key, relic, understand
from rushlight.workshop.importer.plan import Passage, Plan, Space
from rushlight.workshop.importer.prose import describe, in_words, phrases

# A room costs about two and a half rounds, going in, searching and coming back; a torch is ten.
_ROOMS_A_TORCH = 4


class Composition:
    """A draft, and where in it each part of the plan went."""

    def __init__(self, export: Export, plan: Plan) -> None:
        self.plan = plan
        self.story = one_line(export.story)
        title = one_line(export.title) or "Nameless Dungeon"
        id = slug(title, "dungeon")
        self.chance = Chance(id)
        self.draft = Draft({"format": FORMAT, "id": id, "title": title})
        self.ids: dict[Space, str] = {}
        self.rooms: dict[Space, Table] = {}
        self.exits: dict[Passage, Table] = {}
        self.directions = bearings(plan.passages)

        for space, (name, text) in describe(plan, self.chance).items():
            self.rooms[space] = {"name": name, "text": text}
            self.ids[space] = self.draft.define("rooms", name, self.rooms[space])
        self.rooms[plan.spaces[0]] |= {"lit": True, "safe": True}
        for passage in plan.passages:
            self._join(passage)
        prize, called = self._prize()
        self._furnish(called)
        self._ways_out(prize, called)
        for space in plan.spaces[::_ROOMS_A_TORCH]:
            append(self.rooms[space], "items", IDS.torch)
        self.draft.header |= {
            "blurb": f"Search {counted(len(plan.spaces) - 1, 'room')} for {called}.",
            "start": self.ids[plan.spaces[0]],
            "intro": f"{self.story}\nFind {called} and bring it out.".strip(),
        }

    def _join(self, passage: Passage) -> None:
        near, far = ((self.ids[end], self.rooms[end]) for end in (passage.near, passage.far))
        direction = self.directions[passage]
        exit = self.exits[passage] = doors.join(passage, direction, near, far)
        if passage.barrier is Kind.SECRET:
            doors.hide(passage, exit, near[1], self.chance)
        elif passage.barrier in (Kind.PORTCULLIS, Kind.STEEL):
            only_way = self.plan.way_in[passage.far] is passage
            doors.bar(passage, exit, direction, near, far[1], only_way=only_way)

    def _prize(self) -> tuple[str, str]:
        """Its id and what to call it: the relic that the story names, or else one of ours."""
        item: Table
        if told := relic(self.story):
            name, kind = told
            item = {**figures_of(kind), "text": f"The {kind or 'thing'} that the stories tell of."}
            if name:
                item |= {"name": name, "proper": True} | ({"aliases": [kind]} if kind else {})
                called = name
            else:
                item["name"] = name = f"legendary {kind}"
                called = f"the {name}"
        else:
            name, text = self.chance.draw([tuple(card) for card in phrases()["prizes"]])
            item, called = {"name": name, "text": text}, f"the {name}"
        prize = self.draft.define("items", name, {**item, "value": 50})
        append(self.rooms[self.plan.goal], "items", prize)
        return prize, called

    def _furnish(self, prize: str) -> None:
        notes = [
            (space, note, meaning)
            for space in self.plan.spaces
            for note in space.notes
            if (meaning := understand(note))
        ]
        great = next((p for p in self.plan.passages if p.barrier is Kind.GREAT), None)
        rumour = f"'You will be after {prize}. Try the {self.rooms[self.plan.goal]['name']}.'"
        key_count = sum(is_key(phrase) for *_, meaning in notes for phrase in meaning.loot)
        furnisher = Furnisher(self.draft, self.chance, key_count, rumour)
        behind = self._behind_great_door()
        keys: list[str] = []
        keyholes = False
        for space, note, meaning in notes:
            if meaning.sort == "door" and great:
                keyholes = keyholes or "keyhole" in note
                self.exits[great]["name"] = bare(meaning.subject)
            else:
                found = furnisher.furnish(self.rooms[space], meaning)
                if meaning.sort == "prose":
                    self.plan.notices.append(
                        f"Kept a note as prose in rooms.{self.ids[space]}: {meaning.text}"
                    )
                keys += [] if space in behind else found
        if great and keys and keyholes:
            holes = "a keyhole" if len(keys) == 1 else f"{in_words(len(keys))} keyholes"
            self.exits[great] |= {"key": keys, "improvise": False, "blocked": f"It has {holes}."}
        elif keyholes:
            self.plan.notices.append("The great door is unlocked: no key lies on this side of it.")

    def _behind_great_door(self) -> set[Space]:
        behind: set[Space] = set()
        for space, passage in self.plan.way_in.items():
            if passage.barrier is Kind.GREAT or passage.near in behind:
                behind.add(space)
        return behind

    def _ways_out(self, prize: str, called: str) -> None:
        def offer(space: Space, phrase: str, label: str, ending: str, text: str) -> None:
            action = {"label": label, "say": [phrase], "when": f"has('{prize}')"}
            nest(self.rooms[space], "actions", phrase, {**action, "do": [{"end": ending}]})
            self.draft.sections["endings"][ending] = {"win": True, "text": text}

        daylight = f"You carry {called} into the open air, and do not look back."
        offer(self.plan.spaces[0], "leave", f"Leave with {called}", "daylight", daylight)
        for space in self.plan.spaces:
            for kind, wall in dict(space.outlets).items():
                if kind is Kind.ENTRANCE:
                    self.rooms[space]["text"] += f" A gap to the {WALLS[wall]} leads outside."
                    offer(space, "leave", f"Slip out with {called}", "daylight", daylight)
                else:
                    self.rooms[space]["text"] += (
                        f" To the {WALLS[wall]}, a stair sinks out of sight."
                    )
                    deeper = f"With {called} in your pack, you go down to see what else is there."
                    offer(space, "go deeper", f"Go deeper with {called}", "deeper", deeper)
