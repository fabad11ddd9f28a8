"""Enemies' moves: foretold a turn ahead, they land as the exchange ends unless foiled."""

from collections.abc import Collection

from rushlight.content import effects
from rushlight.content.tactics import Move
from rushlight.content.text import capital, listing
from rushlight.game.company import roles
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, LEVELS, SPENT, Foe, Peril
from rushlight.game.rolls import challenges

registry = Registry()


@remembered
def pending(crawl: Crawl) -> tuple[Foe, Move] | None:
    """One move is in the air at a time, so that the player can read it."""
    for foe in foes.attackers(crawl):
        if foe.intent and (move := crawl.world.move(foe)):
            return foe, move
    return None


def scope_of(crawl: Crawl, foe: Foe, who: str = HERO) -> Scope:
    whole = foes.max_stamina(crawl, foe)
    scope = Scope(crawl, who, foe.key, foe.enemy, stamina=foe.stamina, max_stamina=whole)
    scope.foe = foe
    return scope


def victims(crawl: Crawl, move: Move) -> list[str]:
    """Those on whom it would land as things stand."""
    exposed = [] if move.aim == "hero" else roles.in_reach(crawl)
    exposed = [who for who in exposed if roles.victim(crawl, who) == who]
    return exposed[:1] or [HERO] if move.aim == "companion" else [HERO, *exposed]


def _aiming(crawl: Crawl, foe: Foe, move: Move) -> Scope:
    return scope_of(crawl, foe, victims(crawl, move)[0])


def _open_to(crawl: Crawl, foe: Foe) -> list[str]:
    held = crawl.world.ground.get(crawl.state.ground)
    sheltered, scope = frozenset(held.shelters if held else ()), scope_of(crawl, foe)
    return [
        id
        for id, move in crawl.world.repertoire(foe, crawl.place.room.ground).items()
        if not (move.once and id in foe.tried)
        and sheltered.isdisjoint(move.tags)
        and (move.when is None or move.when.evaluate(scope))
    ]


def foretell(crawl: Crawl) -> None:
    """The hero is about to act. Whoever has made the fewest moves shows the next."""
    if crawl.state.lull or crawl.state.attacker or pending(crawl):
        return
    for foe in sorted(foes.attackers(crawl), key=lambda foe: len(foe.tried)):
        if possible := _open_to(crawl, foe):
            fresh = [id for id in possible if (id,) != foe.tried[-1:]]
            id = crawl.draw(f"move:{foe.enemy}", fresh or possible)
            foe = foes.update(crawl, foe, intent=id, tried=(*foe.tried, id))
            crawl.tell(words(crawl, foe) or "", "omen")
            crawl.emit(events.MoveForetold(foe.enemy, id))
            return


def words(crawl: Crawl, foe: Foe) -> str | None:
    """What the foe is seen to be about."""
    name = capital(foes.the(crawl, foe))
    if move := None if foe.dazed else crawl.world.move(foe):
        return f"{name} {crawl.fill(move.tell, _aiming(crawl, foe, move)).removesuffix('.')}."
    return f"{name} is about to merge with another." if foe.toward else None


def _peril(crawl: Crawl, foe: Foe, move: Move) -> Peril:
    threat = crawl.fill(move.threat, _aiming(crawl, foe, move))
    return Peril(threat, move.harm, move.condition, foe=foe.key)


def warning(crawl: Crawl) -> list[str]:
    """The stakes of leaving the move alone, for the fight's question."""
    if not (coming := pending(crawl)):
        return []
    foe, move = coming
    peril = _peril(crawl, foe, move)
    said = f"Coming from {foes.the(crawl, foe)}: {peril.text}"
    if move.harm or move.condition:
        said += f" ({crawl.rules.wording.cost(crawl, peril, LEVELS.index(move.level))})"
    notes = []
    breakers = [f"any {listing(move.broken_by, 'or')} attack"] if move.broken_by else []
    if move.broken_at and move.broken_at < foe.stamina:
        breakers.append(f"a blow of {crawl.rules.wording.wound(crawl, foe, move.broken_at)}")
    if breakers:
        notes.append(f"{capital(listing(breakers, 'or'))} breaks it off.")
    for effect in move.on.get("struck", ()):
        if isinstance(effect, effects.Harm) and not effect.when:
            cost = crawl.rules.wording.cost(
                crawl, Peril("", effect.harm), LEVELS.index(effect.level)
            )
            notes.append(f"To strike it without an answer costs {cost}.")
    if crawl.state.party:
        notes += _company_notes(crawl, move)
    if move.armour:
        notes.append(
            f"Meanwhile it is {'wide open' if move.armour == 'unarmoured' else 'hard to hurt'}."
        )
    return [f"{said}.", *([f"  {' '.join(notes)}"] if notes else [])]


def _company_notes(crawl: Crawl, move: Move) -> list[str]:
    bodily, aimed = bool(move.harm or move.condition), victims(crawl, move)
    told = [each.id for each in party.companions(crawl) if party.member(crawl, each.id).foiling]
    if who := next(iter(told), roles.guard(crawl) if bodily else ""):
        return [f"{capital(party.name(crawl, who))} will get in its way."]
    names = listing([party.name(crawl, each) for each in aimed])
    return [f"It will fall on {names}."] if bodily and aimed != [HERO] else []


def land(crawl: Crawl, foe: Foe, move: Move, instead: str = "", level: int = 0) -> None:
    """`instead` is whoever has got in its way, and takes it at that level."""
    foes.update(crawl, foe, intent=SPENT)
    aimed = victims(crawl, move)
    peril, scope = _peril(crawl, foe, move), scope_of(crawl, foe, instead or aimed[0])
    crawl.emit(events.MoveLanded(foe.enemy, move.id))
    if instead:
        crawl.tell(f"{party.subject(crawl, instead, 'take')} the brunt of it.", "bad")
    else:
        crawl.tell(crawl.prose(move.text, scope) or f"{capital(peril.text)}.", "bad")
    for who in [instead] if instead else aimed:
        if not crawl.state.ending and who in (HERO, *crawl.state.party):
            challenges.suffer(crawl, who, peril, level or LEVELS.index(move.level))
    crawl.run(move.do, scope if scope.who in crawl.state.party else scope_of(crawl, foe))


def play_out(crawl: Crawl) -> None:
    """The exchange ends. All but the formidable draw breath before the next move."""
    state = crawl.state
    if (coming := pending(crawl)) and not crawl.rules.harm.is_down(crawl):
        land(crawl, *coming)
    state.lull = max(0, state.lull - 1)
    for foe in foes.here(crawl):
        if foe.intent:
            foes.update(crawl, foe, intent="")
            formidable = crawl.world.profile(foe).tier >= crawl.number("formidable_tier")
            state.lull = 0 if formidable else crawl.number("move_lull")


def breakers(crawl: Crawl, foe: Foe) -> Collection[str]:
    """The tags of any attack that would break off the move that the foe has foretold."""
    move = None if foe.dazed else crawl.world.move(foe)
    return move.broken_by if move else ()


def interrupt(crawl: Crawl, key: str, amount: int, tags: Collection[str]) -> bool:
    """Whether such a wound breaks off the move that the foe has foretold."""
    foe = foes.get(crawl, key)
    if not (foe and (move := crawl.world.move(foe))):
        return False
    if amount < (move.broken_at or amount + 1) and not any(tag in tags for tag in move.broken_by):
        return False
    break_off(crawl, foe)
    return True


def break_off(crawl: Crawl, foe: Foe, said: str = "") -> None:
    if move := crawl.world.move(foe):
        foe = foes.update(crawl, foe, intent=SPENT)
        crawl.tell(said or f"{capital(foes.the(crawl, foe))} is stopped short.", "good")
        crawl.emit(events.MoveFoiled(foe.enemy, move.id))
        triggers.fire(crawl, "foil", triggers.Occasion(crawl.state.actor, foe))
