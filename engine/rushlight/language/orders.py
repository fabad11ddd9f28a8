"""Orders to a companion, by the lines under `[orders]` in the grammar."""

from collections.abc import Callable

from rushlight.content.text import capital
from rushlight.game.company import acting, kit, orders, roles
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import gear, handing, handling, holding
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.nouns import BY_WORDS, Noun, Words, best_fits, noun, spellings
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import HERO
from rushlight.game.time import light
from rushlight.language import binding, hints, offers, paraphrase, senses, things
from rushlight.language.choosing import Meaning, Missing
from rushlight.language.grammar import Reading, among, has, order_readings, readings
from rushlight.language.situation import Situation, bare, gist

_PLAIN: dict[str, Callable[[str], Command]] = {
    "usual": orders.Order,
    "wait": orders.WaitHere,
    "follow": orders.Follow,
}


def order(at: Situation, whom: Noun, said: Words) -> Meaning:
    crawl, who = at.crawl, bare(whom.id)
    name = spellings(whom)[1]
    theirs = [c for c in at.listed if name & offers.wording(c).every and c.kind != "menu"]
    found = offers.best(at, said, theirs)
    own = found[0].choice if len(found) == 1 and found[0].clear else None
    # What a writer has given this companion to do comes first, as does an answer to a question.
    if own and (own.order.tag == "act" or crawl.state.phase in ("stakes", "resisting", "dying")):
        return Meaning([own.order], gist(own))
    deeds = [each for each in readings(said, crawl.registry) if not each.gesture]
    acts = offers.best(at, said, [c for c in at.listed if c.order.tag == "act"])
    acts = [each for each in acts if each.clear]
    if crawl.state.actor == who and any(each.verb in ("attack", "shoot") for each in deeds):
        return Meaning([], then=" ".join(said))
    missing = None
    hurt = has(said, "ailments") or has(said, "healing")
    for reading in order_readings(
        ("tend",) if hurt and "attack" not in senses.deed(said)[0] and not acts else said
    ):
        try:
            if meaning := _meaning(at, who, reading):
                return meaning
        except Missing as refused:
            missing = missing or refused
    if own:
        return Meaning([own.order], gist(own))
    if missing and not acts:
        raise missing
    # Failing an order, a companion can be given the spotlight, and then the command is theirs.
    if (deeds or acts) and crawl.state.actor == who:
        return Meaning([], then=" ".join(said))
    verbs = {each.verb for each in deeds} | {said[0]}
    if len(acts) == 1 or not verbs.isdisjoint(("search", "search_in", "open", "first_aid")):
        if crawl.state.actor == who:
            return Meaning([], then=" ".join(said))
        passing = party.PassSpotlight(who)
        if refusal := at.refusal([passing]):
            raise refusal
        return Meaning([passing], then=" ".join(said))
    return _beyond_them(at, whom, said, missing)


def _beyond_them(at: Situation, whom: Noun, said: Words, missing: Refused | None) -> Meaning:
    if said[:2] in (("help", "me"), ("help", "us")) and (near := paraphrase.nearest(at, said[2:])):
        return paraphrase.offer(at, said, near, hints.COULD)
    raise missing or Refused(
        f"{capital(whom.the or whom.name)} cannot do that for you just now."
        + " 'orders' lists what can be asked." * any(c.command == orders.GROUP for c in at.choices)
    )


def mind_absent(at: Situation, said: Words) -> None:
    """Refuses a line that starts with the name of a companion who is elsewhere, or lost."""
    crawl = at.crawl
    away = [id for id in sorted(crawl.state.company) if id not in crawl.state.party]
    fit, found = best_fits(said[:1], [noun(crawl.world.companions[id]) for id in away])
    if fit >= BY_WORDS and (words := roles.whereabouts(crawl, found[0].id)):
        raise Refused(f"{capital(party.name(crawl, found[0].id))} is {words}.")


def to_everyone(at: Situation, said: Words) -> Meaning:
    """Each who can obeys."""
    commands: list[Command] = []
    refusal = Refused("Nobody is with you.")
    for whom in party.members(at.crawl)[1:]:
        try:
            meaning = order(at, whom, said)
        except Refused as refused:
            refusal = refused
            continue
        if not meaning.then and at.works(*meaning.commands):
            commands += meaning.commands
    if not commands:
        raise refusal
    # Whoever starts a fight ends the turn, so the others are told first.
    starting = [each for each in commands if isinstance(each, orders.SetOn)]
    told = [orders.Order(each.who, each.order, each.foe) for each in starting[1:]]
    return Meaning([*told, *(c for c in commands if c not in starting), *starting[:1]])


def _meaning(at: Situation, who: str, reading: Reading) -> Meaning | None:
    crawl, verb, said = at.crawl, reading.verb, reading.thing
    command: Command | None
    if verb == "leave":
        raise at.confirm(Meaning([orders.SendHome(who)], f"send {party.name(crawl, who)} home"))
    if handle := {"carry": _carry, "use": _use, "return": taken_back}.get(verb):
        return Meaning(handle(at, who, said))
    if verb == "tend" and not foes.fighters(crawl) and (said or not reading.text):
        aid = [c.order for c in at.choices if c.order.tag == "first_aid"]
        named = things.find(at, said, party.members(crawl))
        if aid := [each for each in aid if not named or each.ids[1] == named[0].id]:
            return Meaning(aid[:1])
        if not at.works(orders.Order(who, verb)):
            raise Refused("Nobody has a wound that first aid would help just now.")
    if verb == "guard" and things.core(said) and not things.find(at, said, party.members(crawl)):
        guarding = Meaning([orders.Order(who, verb)])
        lead = f"{capital(party.name(crawl, who))} can guard only you. {hints.COULD}"
        raise at.refusal(guarding.commands) or at.confirm(guarding, lead)
    if verb in ("fight", "shoot"):
        command = _attack(at, who, verb, said)
    elif verb == "foil":
        command = orders.Foil(who)
        command = command if at.works(command) else _attack(at, who, "fight", said)
    elif verb == "hold":
        command = _hold(at, who, reading)
    else:
        command = _PLAIN[verb](who) if verb in _PLAIN else orders.Order(who, verb)
    if command and crawl.state.phase not in crawl.registry.verbs[command.tag].phases:
        raise hints.not_now(at, crawl.registry.verbs[command.tag])
    return Meaning([command]) if command else None


def _attack(at: Situation, who: str, how: str, said: Words) -> Command:
    crawl, attack = at.crawl, at.crawl.registry.verbs["attack"]
    hostile = {foe.key for foe in foes.hostile(crawl)}
    vague = not things.core(said) or said in (("them",), ("all",))
    pronoun = bool(said) and said[0] in among("pronouns")
    try:
        found = [] if vague else things.find(at, said, foes.nouns(crawl))
    except Refused:
        if not pronoun:
            raise
        found = []
    if not (found or vague or pronoun):
        name = capital(party.name(crawl, who))
        raise Missing(f"{name} can be set only on an enemy. {hints.missing(at, attack, said)}")
    if len({each.kin for each in found}) > 1:
        return binding.one(at, attack, found, lambda each: _set_on(at, who, how, each.id), said)
    if found:
        return _set_on(at, who, how, found[0].id)
    if hostile and crawl.state.stance != "fighting":
        return _set_on(at, who, how, crawl.rules.melee.targets(crawl)[0].key)
    return orders.Order(who, how)


def _set_on(at: Situation, who: str, how: str, key: str) -> Command:
    crawl = at.crawl
    begun = crawl.state.stance == "fighting" and foes.get(crawl, key) in foes.hostile(crawl)
    return orders.Order(who, how, key) if begun else orders.SetOn(who, how, key)


def _hold(at: Situation, who: str, reading: Reading) -> Command | None:
    """`hold the torch` is for a thing in the pack; `hold the door`, for anything else."""
    if things.find(at, reading.thing, at.of_kind("item")) or reading.thing == ("light",):
        return None
    if things.find(at, reading.thing, party.members(at.crawl)):
        return None
    grounds = [Noun(each.id, each.title, each.say) for each in acting.holdable(at.crawl)]
    named = things.find(at, reading.thing, grounds)
    return orders.Order(who, "hold", named[0].id if named else "")


def _carry(at: Situation, who: str, said: Words) -> list[Command]:
    crawl = at.crawl
    if said == ("light",) and (burning := light.in_hand(crawl)):
        return [holding.BearLight(who, burning[0])]
    found = things.find(at, said, gear.carried_nouns(crawl)) or things.find(
        at, said, at.of_kind("item")
    )
    if not found:
        raise Missing(handling.NOT_CARRIED.format(" ".join(said)[:40]))
    if found[1:]:
        raise hints.say_which(found)
    id = bare(found[0].id)
    taking = [] if id in crawl.state.items else [handling.Take(id)]
    return [*taking, handing.to_companion(crawl, who, id, carried=True)]


def _use(at: Situation, who: str, said: Words) -> list[Command]:
    """A remedy is taken, from their kit or the hero's. Anything else is theirs to wield."""
    theirs = things.find(at, said, kit.nouns(at.crawl, who))[:1]
    found = theirs or things.find(at, said, gear.carried_nouns(at.crawl))[:1]
    if not (found and at.crawl.world.items[found[0].id].use):
        return [orders.Order(who, _wielding(at, found[0].id))] if theirs else _carry(at, who, said)
    fetching = [kit.Reclaim(who, each.id) for each in theirs]
    return [*fetching, handing.Hand(found[0].id, f"companion:{who}", "use")]


def _wielding(at: Situation, id: str) -> str:
    return "shoot" if "ranged" in at.crawl.world.items[id].tags else "fight"


def carrier(at: Situation, said: Words) -> str:
    """Whichever companion has been given the thing."""
    crawl = at.crawl
    return next((id for id in crawl.state.party if things.find(at, said, kit.nouns(crawl, id))), "")


def taken_back(at: Situation, who: str, said: Words) -> list[Command]:
    """`take sword from Bram`, or `Bram, give me the sword`."""
    crawl, name = at.crawl, capital(party.name(at.crawl, who))
    given, burning = party.member(crawl, who).kit, light.in_hand(crawl)
    if not among("everything").isdisjoint(said) and given:
        return [kit.Reclaim(who, id) for id in given]
    lights = [each for each in gear.carried_nouns(crawl) if each.id in burning]
    bears = burning and who != HERO and roles.bears_light(crawl, who)
    if bears and (said == ("light",) or things.find(at, said, lights)):
        return [holding.Hold(burning[0])]
    found = things.find(at, said, kit.nouns(crawl, who))
    if not found:
        has = f"only {gear.named(crawl, given)}" if given else "nothing"
        raise Missing(f"{name} has {has} of yours.")
    if found[1:]:
        raise hints.say_which(found)
    return [kit.Reclaim(who, found[0].id)]
