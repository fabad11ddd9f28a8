"""Making a hero: a background, a kind, whatever else the ruleset asks, and a name."""

from collections.abc import Mapping

from rushlight.content.pack import Upbringing
from rushlight.content.standard import IDS
from rushlight.content.text import capital, one_line
from rushlight.game.explore import looking, travel
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.rolls import rulebook

registry = Registry()

MAX_NAME = 40


def _lists(crawl: Crawl) -> dict[str, Mapping[str, Upbringing]]:
    return {"background": crawl.pack.backgrounds, "kind": crawl.pack.kinds}


def asking(crawl: Crawl) -> str:
    """`background`, `kind`, `rules` (the ruleset's own questions), `name`, or nothing more."""
    for what, options in _lists(crawl).items():
        if options and not getattr(crawl.state, what):
            return what
    if crawl.rules.creation.choices(crawl):
        return "rules"
    return "" if crawl.state.name else "name"


@registry.step("new_hero")
class NewHero(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.name = one_line(crawl.settings.name)[:MAX_NAME]
        for var in crawl.pack.vars.values():
            if var.start:
                scope = Scope(crawl)
                scope.purpose = f"start:{var.id}"
                crawl.state.stats[f"hero.{var.id}"] = var.start.evaluate(scope)
        rulebook.perform(crawl, "new-hero")
        # The sheet will show all this at once.
        crawl.lines.clear()
        crawl.then(Create("quick" * crawl.settings.quick))


@registry.step("create")
class Create(Step, frozen=True):
    """Asks the next question, or with `quick` rolls every answer."""

    quick: str = ""

    def run(self, crawl: Crawl) -> None:
        while self.quick and asking(crawl):
            order = next(choice for choice in choices(crawl) if choice.default).order
            order.run(crawl)
        if asking(crawl):
            crawl.ask("create")
            return
        crawl.abandon_agenda()
        crawl.rules.creation.finish(crawl)
        gear.weigh_pack(crawl)
        if self.quick:
            crawl.lines.clear()
        looking.ShowSheet().run(crawl)
        crawl.then(Begin())


@registry.step("begin")
class Begin(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.rules.downtime.set_out(crawl)


def open_adventure(crawl: Crawl) -> None:
    header = crawl.adventure.adventure
    crawl.tell(crawl.adventure.title, "title")
    version = header.version and f"version {header.version}"
    credit = (header.author and f"by {header.author}", version, header.licence)
    crawl.tell(capital(", ".join(filter(None, credit))), "hint")
    # Text and effects at the start need the hero to be somewhere.
    crawl.state.room = header.start
    crawl.tell(header.intro)
    crawl.run(header.begin)
    if not (crawl.state.visits or crawl.state.ending):
        travel.arrive(crawl, header.start)


@registry.question("creation")
def question(crawl: Crawl) -> str:
    what = asking(crawl)
    if what == "rules":
        return crawl.rules.creation.question(crawl)
    if what == "name":
        return "What is your name? Type it, or let the dice choose."
    return f"Choose your {crawl.rules.creation.terms[what]}, or let the dice choose."


@registry.offer("creation", "creation")
def choices(crawl: Crawl) -> list[Choice]:
    what = asking(crawl)
    if what == "rules":
        return crawl.rules.creation.choices(crawl)
    if what == "name":
        return [Choice("roll", "Roll a name", GiveName(""), default=True, phrases=("random",))]
    term = crawl.rules.creation.terms[what]
    found = [
        Choice(id, _summary(crawl, each), Choose(what, id), phrases=(each.title, f"choose {id}"))
        for id, each in _lists(crawl)[what].items()
    ]
    found.append(Choice("roll", f"Roll your {term}", Choose(what, ""), True, ("random",)))
    return [*found, Choice("quick", "Roll everything, and begin", QuickStart())]


def _summary(crawl: Crawl, upbringing: Upbringing) -> str:
    parts = [f"{crawl.pack.skills[id].title} {rating}" for id, rating in upbringing.skills.items()]
    parts += [crawl.world.abilities[id].title for id in upbringing.abilities]
    return f"{capital(upbringing.title)}: {', '.join(parts) or crawl.prose(upbringing.text)}"


@registry.verb("quick", ("creation",))
class QuickStart(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.then(Create("quick"))


@registry.verb("choose", ("creation",))
class Choose(Command, frozen=True):
    what: str
    id: str

    def run(self, crawl: Crawl) -> None:
        state, options = crawl.state, _lists(crawl)[self.what]
        chosen = options[self.id or crawl.draw(self.what, list(options))]
        setattr(state, self.what, chosen.id)
        crawl.tell(f"{capital(chosen.title)}. {crawl.prose(chosen.text)}".strip())
        for skill, rating in chosen.skills.items():
            state.skills[skill] = min(
                crawl.number("max_rating"), state.skills.get(skill, 0) + rating
            )
        for var, amount in chosen.vars.items():
            state.stats.add(f"hero.{var}", amount)
        for item in chosen.items:
            state.items.add(item)
        for ability in chosen.abilities:
            party.grant(crawl, ability)
        crawl.rules.creation.chosen(crawl)
        crawl.then(Create())


@registry.verb("name", ("creation",), words=("name", "call me"), text=True, help="name your hero")
class GiveName(Command, frozen=True):
    name: str

    def run(self, crawl: Crawl) -> None:
        if len(self.name) > MAX_NAME:
            raise Refused(f"A name has a limit of {MAX_NAME} characters.")
        crawl.state.name = (
            self.name or crawl.draw("name", crawl.world.library.tables[IDS.names].rows).text
        )
        crawl.then(Create())


def hero_title(crawl: Crawl) -> str:
    """`Maud, human sellsword`."""
    state = crawl.state
    chosen = (crawl.pack.kinds.get(state.kind), crawl.pack.backgrounds.get(state.background))
    what = " ".join(each.title for each in chosen if each)
    return f"{state.name or 'Your hero'}{f', {what}' * bool(what)}"


def is_naming(crawl: Crawl) -> bool:
    return crawl.state.phase == "creation" and asking(crawl) == "name"
