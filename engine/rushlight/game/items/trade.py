"""Buying and selling, with a shopkeeper or in town."""

from rushlight.content.adventure import Person
from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.explore import looking, rooms
from rushlight.game.items import gear, identifying
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.time import light

registry = Registry(identifying.registry)

_TRADING = (*AT_LEISURE, "town")


def _keeper(crawl: Crawl) -> Person:
    """Whoever the hero would be trading with. With nobody, one who has and wants nothing."""
    if not crawl.state.room:
        return Person(id="town", name="the market", sells=crawl.pack.town.sells, buys=True)
    if crawl.state.talking:
        return crawl.adventure.people[crawl.state.talking]
    return next((p for p in rooms.people(crawl) if p.sells or p.buys), Person(name="nobody here"))


def _wares(crawl: Crawl) -> dict[str, int]:
    keeper, sold = _keeper(crawl), crawl.state.sold
    return {
        id: price
        for id, price in keeper.sells.items()
        if id not in keeper.stock or sold.get(f"{keeper.id}.{id}", 0) < keeper.stock[id]
    }


def _ware_nouns(crawl: Crawl) -> list[Noun]:
    return [noun(crawl.world.items[id]) for id in _wares(crawl)]


def is_treasure(crawl: Crawl, item: Item) -> bool:
    useful = item.damage or item.armour or item.shield or item.burns or item.use or item.helps
    return bool(item.value) and not useful and item.id not in crawl.world.library.items


def offer_for(crawl: Crawl, item: Item) -> int:
    """Treasure fetches its value and gear half, but never more than the buyer sells it for."""
    price = item.value if is_treasure(crawl, item) else item.value // 2
    return min(price, _keeper(crawl).sells.get(item.id, price))


@registry.verb(
    "buy",
    _TRADING,
    words=("buy", "purchase"),
    nouns=_ware_nouns,
    missing="Nobody here sells '{}'.",
    help="buy something from a shop",
)
class Buy(Command, frozen=True):
    item: str
    count: int = 1

    def run(self, crawl: Crawl) -> None:
        state, item, price = crawl.state, crawl.world.items[self.item], _wares(crawl).get(self.item)
        if price is None:
            raise Refused(f"{capital(item.the)} is sold out.")
        keeper, wanted, price = _keeper(crawl), item.some(self.count), price * self.count
        key = f"{keeper.id}.{self.item}"
        if self.item in keeper.stock:
            left = keeper.stock[self.item] - state.sold.get(key, 0)
            if left < self.count:
                raise Refused(f"{capital(keeper.the)} has only {item.some(left)}.")
            state.sold.add(key, self.count)
        if price > state.ivory:
            costs = "costs" if self.count == 1 else "cost"
            raise Refused(f"{capital(wanted)} {costs} {price} ivory, and you have {state.ivory}.")
        state.ivory -= price
        gear.gain(crawl, self.item, self.count)
        crawl.tell(f"You buy {wanted} for {price} ivory ({state.ivory} left).")


@registry.verb(
    "sell",
    _TRADING,
    words=("sell",),
    nouns=gear.carried_nouns,
    missing="You are carrying no '{}'.",
    help="sell treasure for its value, or gear for half",
)
class Sell(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        item, keeper = crawl.world.items[self.item], _keeper(crawl)
        price = offer_for(crawl, item)
        if not keeper.buys:
            raise Refused("Nobody here is buying.")
        if price:
            triggers.fire(crawl, "drop", triggers.Occasion(item=self.item, amount=1, thing=keeper))
        if not price or not light.give_up(crawl, self.item):
            raise Refused(f"{capital(keeper.the)} will give nothing for {item.the}.")
        crawl.state.ivory += price
        crawl.tell(f"You sell {item.the} for {price} ivory ({crawl.state.ivory} in all).")


@registry.verb(
    "wares",
    _TRADING,
    words=("wares", "shop", "market", "prices"),
    aside=True,
    help="list what is for sale",
)
class Wares(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        stock = [f"{crawl.world.items[id].title} {price}" for id, price in _wares(crawl).items()]
        if not stock:
            raise Refused("Nothing is for sale here.")
        crawl.tell(f"For sale, in ivory: {', '.join(stock)}.", "things")
        crawl.tell("Type 'buy' or 'sell' and the name of a thing.", "hint")


@registry.verb("appraise", AT_LEISURE, nouns=_ware_nouns, aside=True)
class Appraise(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        item = crawl.world.items[self.item]
        crawl.tell(f"{capital(item.title)}. {crawl.prose(item.text)}".strip())
        price = _wares(crawl)[self.item]
        crawl.tell(f"{looking.figures(crawl, item)} It costs {price} ivory.", "hint")


@registry.offer("trade", "talking", "town", rank=40)
def trade_choices(crawl: Crawl) -> list[Choice]:
    if crawl.state.talking and crawl.state.replying:
        return []
    stock, in_town = _wares(crawl), not crawl.state.room
    choices = [Choice("wares", "See everything for sale", Wares())] if stock else []
    for id, price in stock.items():
        # The market's whole stock would bury the other choices.
        if price <= crawl.state.ivory and (not in_town or id in (gear.SUPPLY, IDS.provision)):
            label = f"Buy {crawl.world.items[id].some()} ({price} ivory)"
            choices.append(Choice(f"buy {id}", label, Buy(id)))
    for item in gear.carried(crawl) if _keeper(crawl).buys else ():
        if is_treasure(crawl, item) and (price := offer_for(crawl, item)):
            label = f"Sell {item.the} ({price} ivory)"
            choices.append(Choice(f"sell {item.id}", label, Sell(item.id)))
    return choices
