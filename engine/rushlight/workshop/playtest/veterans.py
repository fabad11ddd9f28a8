"""A rolled hero who has won before, grown by the game's own advancement and its own town."""

from functools import lru_cache

from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.content.standard import IDS
from rushlight.content.things import Item
from rushlight.game import story
from rushlight.game.hero import packing
from rushlight.game.items import gear
from rushlight.game.items.trade import Buy, Sell, offer_for
from rushlight.game.kernel.crawl import Crawl, Settings
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.world import World
from rushlight.play.frames import Frame
from rushlight.play.game import Game
from rushlight.workshop.playtest import upkeep
from rushlight.workshop.playtest.policy import having, usual

MOST_WINS = 30
_HEROES = 100  # different ones, after which they come round again
_PAY, _RISE = 15, 5  # ivory for the first win, and how much more for each after it
_KIT = {gear.SUPPLY: 4, IDS.provision: 4}
_REMEDIES = 2
_ERRANDS = 60
_PAST = """
[adventure]
id = "earlier"
start = "end"
[rooms.end]
lit = true
[endings.won]
win = true
"""


def start(world: World, settings: Settings, wins: int) -> Game:
    """With wins behind them, the hero starts in town."""
    if not wins:
        return Game(world, settings)
    hero = _veteran(_past(world), int(settings.seed) % _HEROES, wins)
    return Game(_carrying(world, hero), settings, hero=hero)


_pasts: dict[tuple[tuple[str, str], ...], World] = {}


def _past(world: World) -> World:
    """One for each pack, so that its heroes are grown once for any number of adventures."""
    key = tuple(world.pack.origin.source.files.texts.items())
    if key not in _pasts:
        if len(_pasts) > 8:
            _pasts.clear()
        earlier = read_adventure(Files({"earlier.toml": _PAST})).sound()
        _pasts[key] = World(earlier, world.pack, world.library)
    return _pasts[key]


_worlds: dict[tuple[World, str], World] = {}


def _carrying(world: World, hero: packing.PackedHero) -> World:
    key = (world, hero.keepsakes)
    if key not in _worlds:
        if len(_worlds) > 8:
            _worlds.clear()
        _worlds[key] = World(world.adventure, world.pack, world.library, hero.library())
    return _worlds[key]


@lru_cache(maxsize=4 * _HEROES)
def _veteran(past: World, number: int, wins: int) -> packing.PackedHero:
    """Each win pays, and marks every Skill. It leaves no wound and no treasure."""
    game = Game(past, Settings(str(number), quick=True, unfolded=True))
    for win in range(wins):
        crawl = game.crawl
        crawl.state.ivory += _PAY + _RISE * win
        for id in sorted(crawl.state.skills):
            if crawl.state.skills[id] < crawl.number("max_rating"):
                crawl.state.marks[id] = True
        story.end(crawl, "won")
        hero = packing.pack_up(crawl)
        if win + 1 < wins:
            settings = Settings(f"{number} {win}", unfolded=True)
            game = Game(_carrying(past, hero), settings, hero=hero)
            for _ in range(_ERRANDS):
                if (errand := in_town(game.crawl, game.frame)).order.tag == "depart":
                    break
                game.send(errand.command)
    return hero


def in_town(crawl: Crawl, frame: Frame) -> Choice:
    """Grows, mends and shops, and then sets out."""
    free = [choice for choice in frame.choices if choice.default and choice.order.tag != "depart"]
    if growing := having(frame.choices, "grow", "reflect", "advance", "treat") or free:
        return max(growing, key=lambda choice: _is_martial(crawl, choice))
    for item in gear.carried(crawl):
        if item.armour and offer_for(crawl, item) and not upkeep.worth(crawl, item, carried=True):
            return Choice(f"sell {item.id}", "", Sell(item.id))
    prices = crawl.pack.town.sells
    wares = [crawl.world.items[id] for id in prices if prices[id] <= crawl.state.ivory]
    room = gear.capacity(crawl) - gear.load(crawl)
    wanted = [
        item for item in wares if _need(crawl, item) and (item.armour or gear.slots(item) <= room)
    ]
    if best := max(wanted, key=lambda item: (_need(crawl, item), prices[item.id]), default=None):
        return Choice(f"buy {best.id}", "", Buy(best.id))
    return next(iter(having(frame.choices, "depart")), usual(frame))


def _is_martial(crawl: Crawl, choice: Choice) -> bool:
    skill = crawl.pack.skills.get(choice.order.ids[-1])
    return skill is not None and "fight" in skill.approaches


def _need(crawl: Crawl, item: Item) -> float:
    held = crawl.state.items.get(item.id, 0)
    if item.id in _KIT:
        return 10 * (held < _KIT[item.id])
    if upkeep.heals(item):
        return 5 * (held < _REMEDIES)
    return upkeep.worth(crawl, item) if item.armour or item.shield else 0
