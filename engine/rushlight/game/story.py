"""The effects that steer the story itself: words, vars, random tables and endings."""

from rushlight.content import effects
from rushlight.content.adventure import Ending
from rushlight.content.expressions import bounded
from rushlight.content.pack import Rule, Save
from rushlight.content.text import capital, spaced
from rushlight.content.things import Row, Table
from rushlight.content.trials import Variant
from rushlight.game.hero import party
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Forbidden, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import rulebook

registry = Registry()

DEATH = "death"
RETIRED = "retired"
BUILT_IN = {
    DEATH: ("Death", "Your light has gone out for good."),
    RETIRED: ("Retired", "You have had enough of the dark, and you do not go back."),
}


def ending(crawl: Crawl, id: str) -> Ending:
    if id in crawl.adventure.endings:
        return crawl.adventure.endings[id]
    name, text = BUILT_IN[id]
    return Ending(id=id, name=name, text=(Variant(text=text),))


def end(crawl: Crawl, id: str) -> None:
    state, reached = crawl.state, ending(crawl, id)
    crawl.tell(reached.name or ("Victory" if reached.win else "The End"), "title")
    crawl.tell(crawl.prose(reached.text))
    if reached.win and not reached.lesser:
        rulebook.perform(crawl, "adventure-won")
    state.ending = id
    state.challenge = state.roll = None
    crawl.emit(events.Ended(id, reached.win))


@registry.question("ended")
def question(crawl: Crawl) -> str:
    reached = ending(crawl, crawl.state.ending)
    if not reached.win:
        return "This run is over."
    return "You have got out alive." if reached.lesser else "You have won."


def roll_row(crawl: Crawl, table: Table, purpose: str) -> Row | None:
    if table.dice is None:
        return crawl.draw(purpose, table.rows)
    total, faces = table.dice.roll(lambda count, sides: crawl.roll(purpose, count, sides))
    crawl.tell(f"{table.name or capital(spaced(table.id))}: {shown(faces)}", "roll")
    return next((row for row in table.rows if row.roll and total in row.roll), None)


@registry.effect(effects.Roll)
def _roll(crawl: Crawl, effect: effects.Roll, scope: Scope) -> None:
    if row := roll_row(crawl, crawl.world.tables[effect.roll], f"table:{effect.roll}"):
        crawl.tell(crawl.fill(row.text, scope))
        crawl.run(row.do, scope)


@registry.effect(effects.Say)
def _say(crawl: Crawl, effect: effects.Say, scope: Scope) -> None:
    crawl.tell(crawl.fill(effect.say, scope), "hint" if effect.say.startswith("Hint:") else "text")


@registry.effect(effects.Refuse)
def _refuse(crawl: Crawl, effect: effects.Refuse, scope: Scope) -> None:
    """Once dice are down or the world has the turn, there is no command left to stop."""
    if crawl.may_refuse:
        raise Forbidden(crawl.fill(effect.refuse, scope))


@registry.effect(effects.If)
def _if(crawl: Crawl, effect: effects.If, scope: Scope) -> None:
    crawl.run(effect.then if effect.test.evaluate(scope) else effect.otherwise, scope)


@registry.effect(effects.Once)
def _once(crawl: Crawl, effect: effects.Once, scope: Scope) -> None:
    if effect.origin.key not in crawl.state.done:
        crawl.state.done[effect.origin.key] = True
        crawl.run(effect.then, scope)


@registry.effect(effects.Check)
def _check(crawl: Crawl, effect: effects.Check, scope: Scope) -> None:
    save = Save(origin=effect.origin, var=effect.check, against=effect.against or 0, kind="check")
    rule = Rule(origin=effect.origin, id=effect.check, name=scope.cause)
    passed = crawl.rules.heroes.saving_roll(crawl, rule, save, scope.who)
    crawl.run(effect.then if passed else effect.otherwise, scope)


@registry.effect(effects.Set)
def _set(crawl: Crawl, effect: effects.Set, scope: Scope) -> None:
    value = crawl.amount(effect, effect.to, scope)
    if effect.origin.source.kind == "pack":
        change = party.set_stat(crawl, effect.set, value, scope.who)
        party.tell_stat(crawl, effect.set, change, scope.who)
    else:
        crawl.state.vars[effect.set] = value


@registry.effect(effects.Add)
def _add(crawl: Crawl, effect: effects.Add, scope: Scope) -> None:
    by = crawl.amount(effect, effect.by, scope)
    if effect.origin.source.kind == "pack":
        change = party.shift_stat(crawl, effect.add, by, scope.who)
        party.tell_stat(crawl, effect.add, change, scope.who)
    else:
        crawl.state.vars[effect.add] = bounded(int(scope.value("var", effect.add)) + by)


@registry.effect(effects.End)
def _end(crawl: Crawl, effect: effects.End, _scope: Scope) -> None:
    end(crawl, effect.end)


registry.facts |= {
    "rules": lambda crawl: crawl.pack.pack.procedure,
    "hero": lambda crawl: crawl.state.name,
    "fighting": lambda crawl: crawl.state.stance == "fighting",
}
