"""Telling a companion what to do. An order costs no time, and stands until the next."""

from collections.abc import Iterator
from typing import cast

from rushlight.content.text import capital, listing
from rushlight.content.things import Remark
from rushlight.game.company import acting, kit, losing, roles
from rushlight.game.encounter import attacking, foes, intents, manoeuvres
from rushlight.game.hero import party
from rushlight.game.items import arms
from rushlight.game.kernel import folding
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN, UNDER_WAY
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO

registry = Registry(acting.registry, losing.registry, kit.registry)

GROUP = "orders"
_PHASES = (*HERO_TURN, "threat", "town")
# By order: what the player types for it, and what it comes to.
_STANDING = {
    "fight": ("attack", "close with the enemy, and risk the blows that come back"),
    "shoot": ("shoot", "shoot from behind you"),
    "guard": ("guard me", "take the foremost enemy's blows and moves in your place"),
    "help": ("help me", "make openings for you, and risk the blows that come back"),
    "tend": ("tend the hurt", "keep back, and patch up each who is badly hurt once a fight"),
    "back": ("stay back", "keep out of reach"),
    "hold": ("hold the ground", "take the ground, then guard you on it"),
    "await": ("wait for my word", "act only when you give them the turn"),
}


def _able(crawl: Crawl, who: str) -> str:
    if who not in crawl.state.party:
        raise Refused("They are not with you.")
    name = capital(party.name(crawl, who))
    if not (crawl.world.companions[who].hireling or roles.is_up(crawl, who)):
        raise Refused(f"{name} is down, and can do nothing.")
    return name


def _fighter(crawl: Crawl, who: str) -> str:
    name = _able(crawl, who)
    if crawl.world.companions[who].hireling:
        raise Refused(f"{name} was not hired to fight.")
    return name


@registry.verb("order", _PHASES, vouched=True, aside=True)
class Order(Command, frozen=True):
    """With no `order` they go back to their own judgement."""

    who: str
    order: str = ""
    target: str = ""

    def run(self, crawl: Crawl) -> None:
        who, order = self.who, self.order
        name = _able(crawl, who) if order in ("", "back") else _fighter(crawl, who)
        if order and order not in _STANDING:
            raise Refused(f"{name} does not know how to do that.")
        if order == "shoot" and not roles.bow(crawl, who):
            lit = roles.bears_light(crawl, who)
            raise Refused(f"{name} has {'the light to hold' if lit else 'nothing to shoot with'}.")
        if order == "hold" and not acting.holdable(crawl):
            order = "guard"
        party.update(crawl, who, order=order, target=self.target, post="", foiling=False)
        if order == "guard":
            party.update(crawl, who, protected=False)
        crawl.state.unfolded = ""
        deed = _STANDING[roles.order(crawl, who)][1]
        if foe := foes.get(crawl, self.target):
            shoots = arms.is_missile(acting.weapon_for(crawl, who, foe))
            deed = f"{'shoot at' if shoots else 'go for'} {foes.the(crawl, foe)}"
        when = "" if crawl.state.stance else "In a fight, "
        said = f"{party.name(crawl, who)} will {deed}."
        crawl.tell(when + said if when else capital(said))
        if order in ("fight", "shoot", "guard", "help", "tend", "back"):
            roles.remark(crawl, who, cast(Remark, order))


@registry.verb("set_on", HERO_TURN, vouched=True)
class SetOn(Command, frozen=True):
    """An order to attack that starts the fight, so it is the companion who rolls first."""

    who: str
    order: str
    foe: str

    def run(self, crawl: Crawl) -> None:
        foe = attacking.target(crawl, self.foe)
        Order(self.who, self.order, self.foe).run(crawl)
        if crawl.state.actor != self.who:
            crawl.rules.turns.pass_to(crawl, self.who)
        attacking.Attack(self.foe, acting.weapon_for(crawl, self.who, foe).id).run(crawl)


@registry.verb("order_foil", ("fight",), vouched=True, aside=True)
class Foil(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        name = _fighter(crawl, self.who)
        if not (coming := intents.pending(crawl)):
            raise Refused("The enemy is making no move to stop just now.")
        party.update(crawl, self.who, foiling=True)
        crawl.state.unfolded = ""
        crawl.tell(f"{name} will get in the way of {foes.the(crawl, coming[0])} as you act.")
        roles.remark(crawl, self.who, "guard")


@registry.verb("order_wait", UNDER_WAY, vouched=True, aside=True)
class WaitHere(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        state, name = crawl.state, _able(crawl, self.who)
        if foes.fighters(crawl):
            Order(self.who, "back").run(crawl)
            return
        party.update(crawl, self.who, post=state.room)
        state.unfolded = ""
        crawl.tell(f"{name} will wait here until you come back.")
        if roles.bears_light(crawl, self.who):
            state.bearer = HERO
            crawl.tell("You take the light.", "light")
        roles.remark(crawl, self.who, "wait")


@registry.verb("order_follow", _PHASES, vouched=True, aside=True)
class Follow(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        name = _able(crawl, self.who)
        party.update(crawl, self.who, post="")
        crawl.state.unfolded = ""
        crawl.tell(f"{name} keeps with you.")


@registry.verb("send_home", (*HERO_TURN, "town"), vouched=True)
class SendHome(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        crawl.tell(f"{_able(crawl, self.who)} leaves you.")
        losing.let_go(crawl, self.who)


@registry.verb(
    "protect",
    (*HERO_TURN, "threat"),
    words=("protect", "cover"),
    nouns=lambda crawl: party.members(crawl)[1:],
    aside=True,
    missing="Nobody called '{}' is with you.",
    help="take the blows that are meant for a companion, for this fight",
)
class Protect(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        name = party.name(crawl, self.who)
        if crawl.world.companions[self.who].hireling:
            raise Refused(f"{capital(name)} keeps well out of it already.")
        if roles.order(crawl, self.who) in ("guard", "hold"):
            party.update(crawl, self.who, order="fight")
        party.update(crawl, self.who, protected=True)
        crawl.state.unfolded = ""
        crawl.tell(f"You stand by {name}. Blows that are meant for them will fall on you.")


@registry.verb(
    "unprotect",
    (*HERO_TURN, "threat"),
    words=("stop protecting", "stop covering", "stop guarding"),
    nouns=lambda crawl: party.members(crawl)[1:],
    aside=True,
    missing="Nobody called '{}' is with you.",
    help="leave a companion to take their own blows again",
)
class StopProtecting(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        party.update(crawl, self.who, protected=False)
        crawl.state.unfolded = ""
        crawl.tell(f"{party.subject(crawl, self.who, 'are', 'is')} left to take their own blows.")


def as_typed(crawl: Crawl, command: Command) -> str:
    """A line that comes to this command, if it is one of those for a companion."""
    match command:
        case Order(who, order, key) | SetOn(who, order, key):
            foe = foes.get(crawl, key)
            said = _STANDING[order][0] if order else "do as you like"
            said += f" {foes.title(crawl, foe)}" if foe else ""
        case kit.Equip(who, item):
            said = f"carry {crawl.world.items[item].the}"
        case kit.Reclaim(who, item):
            said = f"give me {crawl.world.items[item].the}"
        case Foil(who) | WaitHere(who) | Follow(who) | SendHome(who):
            said = _SAID[type(command)]
        case _:
            return ""
    return f"{crawl.world.companions[who].title}, {said}"


_SAID: dict[type[Command], str] = {
    Foil: "stop it",
    WaitHere: "wait here",
    Follow: "follow me",
    SendHome: "go home",
}


@registry.offer("rescue", "fight", rank=12)
def rescue_choices(crawl: Crawl) -> Iterator[Choice]:
    for who in losing.menaced(crawl):
        label = f"Protect {party.name(crawl, who)}: the blow falls on you, and you still act"
        yield Choice(f"protect {who}", label, Protect(who))


@registry.offer("orders", "fight", "crawl", rank=69, given=lambda crawl: crawl.state.party)
def order_choices(crawl: Crawl) -> list[Choice]:
    """One line, which opens the rest. Each of those can be typed without it."""
    state = crawl.state
    fight = state.phase == "fight"
    everyone = [id for id in state.party if roles.is_up(crawl, id)]
    if not fight:
        everyone += [each.id for each in party.hirelings(crawl)]
    if not everyone:
        return []
    now = [party.name(crawl, who) + f": {roles.doing(crawl, who)}" * fight for who in everyone]
    label = f"Give orders ({'; '.join(now)})" if fight else f"Give orders to {listing(now, 'or')}"
    line = Choice(GROUP, label, folding.Unfold(GROUP), phrases=("give orders", "order", "party"))
    if not state.unfolded.startswith(GROUP):
        return [line]
    if not everyone[1:]:
        return [line, *_orders(crawl, everyone[0], GROUP)]
    found = [line]
    for n, who in enumerate(everyone):
        group, name = f"{GROUP} {n}", party.name(crawl, who)
        label = f"{capital(name)}, who is {roles.doing(crawl, who)}" if fight else capital(name)
        found.append(Choice(f"orders for {who}", label, folding.Unfold(group), group=GROUP))
        found += _orders(crawl, who, group)
    return found


def _orders(crawl: Crawl, who: str, group: str) -> Iterator[Choice]:
    name, member = party.name(crawl, who), party.member(crawl, who)
    companion, fight = crawl.world.companions[who], crawl.state.phase == "fight"

    def order(words: str, means: str, command: Command) -> Choice:
        label = f"{capital(name)}, {words}: {means}" if means else f"{capital(name)}, {words}"
        return Choice(f"{who}, {words}", label, command, group=group)

    if fight and intents.pending(crawl) and not member.foiling:
        yield order("stop it", "take on the coming move, and pay for it if it lands", Foil(who))
    held = acting.holdable(crawl) if fight else []
    fitting = {
        "shoot": bool(roles.bow(crawl, who)),
        "tend": "healer" in companion.tags or "lore" in companion.ratings,
        "hold": bool(held),
        "await": False,
    }
    for id, (words, means) in () if companion.hireling else _STANDING.items():
        if fitting.get(id, True) and id != roles.order(crawl, who):
            gain = f", which {manoeuvres.worth(held[0])}" if id == "hold" else ""
            yield order(words, means + gain, Order(who, id))
    if member.protected:
        label = f"Stop protecting {name}"
        yield Choice(f"stop protecting {who}", label, StopProtecting(who), group=group)
    elif fight and who in roles.in_reach(crawl):
        label = f"Protect {name}: the blows that are meant for them fall on you"
        yield Choice(f"protect {who}", label, Protect(who), group=group)
    elif member.post:
        yield order("follow me", "", Follow(who))
    elif not fight:
        yield order("wait here", "", WaitHere(who))
    for id in () if fight else dict.fromkeys(member.kit):
        label = f"Take {crawl.world.items[id].the} back from {name}"
        yield Choice(f"take {id} from {who}", label, kit.Reclaim(who, id), group=group)
