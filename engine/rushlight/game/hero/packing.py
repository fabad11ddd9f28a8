"""A hero who has won, packed to travel to the next adventure."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct, structs, to_builtins

from rushlight.content.adventure import SharedLibrary
from rushlight.content.files import Files
from rushlight.content.load import growth_library, read_library, standard_library
from rushlight.content.things import Item
from rushlight.content.towns import Carried, read_town, todays_town
from rushlight.game.hero import deeds, growth, party, town
from rushlight.game.hero.keepsakes import Keepsakes
from rushlight.game.hero.visitors import Visitor
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.ledger import Patch
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import HERO, Member, State
from rushlight.game.story import ending

_KEPT = ("name", "background", "kind", "ivory", "skills", "marks", "own_clocks", "notes")


class PackedHero(Struct, frozen=True):
    procedure: str
    """Whose sheet this is: a hero cannot change rulesets."""
    state: Patch
    keepsakes: str
    """TOML that defines what they bring from earlier adventures."""
    deeds: dict[str, str] = {}
    """Each with its words, if it has any."""
    town: dict[str, str] = {}
    """The files of the town that they come to."""
    foe: Visitor | None = None
    bones: Visitor | None = None

    def library(self) -> SharedLibrary:
        files = Files({"keepsakes.toml": self.keepsakes})
        kept = structs.asdict(read_library(files, standard_library()).sound())
        sections = structs.asdict(read_town(tuple(self.town.items())))
        for name, entries in kept.items():
            sections[name] = sections[name] | entries if isinstance(entries, dict) else entries
        grown = growth_library(self.procedure)
        for name in ("abilities", "conditions"):
            sections[name] = getattr(grown, name) | sections[name]
        return Carried(**sections, did=self.deeds)


def pack_up(crawl: Crawl) -> PackedHero:
    """Keys and other things of no worth elsewhere stay behind, and hirelings go home."""
    state = crawl.state
    if not state.ending or not ending(crawl, state.ending).win:
        raise Refused("Only a hero who has won an adventure can go on to another.")
    keepsakes = Keepsakes(crawl)
    keep = keepsakes.keep
    whole = state.snapshot()
    kept = {name: whole[name] for name in _KEPT if name in whole}
    kept["items"] = {
        keep("items", item.id): state.items[item.id]
        for item in gear.carried(crawl)
        if _is_worth_keeping(crawl, item) or keepsakes.does_something(item.id)
    }
    kept["abilities"] = {keep("abilities", id): True for id in sorted(state.abilities)}
    serious = [condition.id for condition in crawl.traits.conditions() if condition.serious]
    kept["conditions"] = {f"{HERO}.{keep('conditions', id)}": 0 for id in serious}
    kept["stats"] = {key: n for key, n in whole["stats"].items() if key.startswith(f"{HERO}.")}
    kept["rulings"] = {
        key: state.rulings[key] for key in crawl.rules.downtime.lasting_rulings(crawl)
    }
    kept["rulings"][growth.OWED] = growth.owed(crawl) + (not ending(crawl, state.ending).lesser)
    _pack_company(crawl, kept, keep)
    if spent := _spent(state, keepsakes.renamed):
        kept["done"] = spent
    sheet, done = to_builtins(kept), deeds.after_winning(crawl)
    return PackedHero(crawl.pack.pack.procedure, sheet, keepsakes.toml(), done, todays_town())


def _pack_company(crawl: Crawl, kept: Patch, keep: Callable[[str, str], str]) -> None:
    """Those who wait somewhere are fetched. A hireling hands back what they carried."""
    state, world = crawl.state, crawl.world
    waiting = [id for id, member in sorted(state.company.items()) if member.post]
    kept["party"], kept["company"] = [], {}
    for id in dict.fromkeys((*state.party, *waiting)):
        member = party.member(crawl, id)
        worthy = (each for each in member.kit if _is_worth_keeping(crawl, world.items[each]))
        kit = tuple(keep("items", each) for each in worthy)
        if world.companions[id].hireling:
            kept["items"] = dict(Counter(kept["items"]) + Counter(kit))
            continue
        kept["party"].append(keep("companions", id))
        if member.order or kit:
            kept["company"][keep("companions", id)] = Member(member.order, kit=kit)
    for id, member in sorted(state.company.items()):
        if member.fate:
            kept["company"][keep("companions", id)] = Member(fate=member.fate)
    if not kept["company"]:
        del kept["company"]


def _is_worth_keeping(crawl: Crawl, item: Item) -> bool:
    useful = item.value or item.damage or item.armour or item.helps
    return bool(useful) or item.id in crawl.world.library.items


def _spent(state: State, renamed: dict[str, str]) -> dict[str, bool]:
    """What happens only once to an item has still happened."""
    keys = (key.split(".") for key in sorted(state.done))
    return {
        ".".join((renamed[entry], *key[2:])): True
        for key in keys
        if (entry := ".".join(key[:2])) in renamed
    }


def unpack(crawl: Crawl, hero: PackedHero) -> None:
    state, world = crawl.state, crawl.world
    if hero.procedure != crawl.pack.pack.procedure:
        raise Refused(
            f"This hero was made under the {hero.procedure} rules, and must go on under them."
        )
    state.write(State.decode(hero.state))
    unknown = [id for id in state.skills if id not in crawl.pack.skills]
    unknown += [id for id in state.items if id not in world.items]
    unknown += [id for id in state.abilities if id not in world.abilities]
    unknown += [id for id in (*state.party, *state.company) if id not in world.companions]
    unknown += [id for each in state.company.values() for id in each.kit if id not in world.items]
    unknown += [key for key in state.conditions if key.partition(".")[2] not in world.conditions]
    if unknown:
        raise Refused(f"This hero has what these rules do not define: {', '.join(unknown)}.")
    for id in state.party:
        crawl.rules.heroes.enlist(crawl, world.companions[id])
    crawl.then(gear.WeighPack())
    crawl.then(town.ReachTown())
