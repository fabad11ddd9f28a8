"""Making a hero, after the playbook and heritage: the other dots, a vice and a load."""

from collections.abc import Mapping

from rushlight.content.pack import Skill
from rushlight.content.text import capital, counted, listing, spaced
from rushlight.game.hero import creation
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.rules.blades import experience, load

registry = Registry()

_QUICK = Choice("quick", "Roll everything, and begin", creation.QuickStart())


def _open_actions(crawl: Crawl) -> list[Skill]:
    most = crawl.number("max_starting_rating")
    return [s for s in crawl.pack.skills.values() if crawl.state.skills.get(s.id, 0) < most]


def _dots_left(crawl: Crawl) -> int:
    left = crawl.number("starting_dots") - sum(crawl.state.skills.values())
    return max(0, left) if _open_actions(crawl) else 0


def _lacks_vice(crawl: Crawl) -> bool:
    return "vice" not in crawl.state.rulings and bool(crawl.pack.lookups["vices"])


def question(crawl: Crawl) -> str:
    if left := _dots_left(crawl):
        most = crawl.number("max_starting_rating")
        return f"You have {counted(left, 'dot')} to place, up to {most} in an action. Where next?"
    if _lacks_vice(crawl):
        return "What is your vice? It is how you shed stress between scores."
    return "How much do you carry? You say what it is only when you need it."


def choices(crawl: Crawl) -> list[Choice]:
    if _dots_left(crawl):
        found = [
            Choice(skill.id, _dot_label(crawl, skill), PlaceDot(skill.id))
            for skill in _open_actions(crawl)
        ]
        return [
            *found,
            Choice("roll", "Roll for the rest", PlaceDot(""), True, ("random",)),
            _QUICK,
        ]
    if _lacks_vice(crawl):
        found = [
            Choice(id, f"{capital(spaced(id))}: {text}", ChooseVice(id))
            for id, text in crawl.pack.lookups["vices"].items()
        ]
        return [*found, Choice("roll", "Roll a vice", ChooseVice(""), True, ("random",)), _QUICK]
    return [] if "load" in crawl.state.rulings else [*load.choices(crawl)]


def _dot_label(crawl: Crawl, skill: Skill) -> str:
    dots = crawl.state.skills.get(skill.id, 0)
    attribute = "".join(f" ({capital(tag)})" for tag in skill.tags if tag in experience.ATTRIBUTES)
    return f"{skill.title} to {dots + 1}{attribute}: {crawl.prose(skill.text)}"


class Creation:
    terms: Mapping[str, str] = {"background": "playbook", "kind": "heritage"}
    choices = staticmethod(choices)
    question = staticmethod(question)

    def chosen(self, crawl: Crawl) -> None:
        """A dot that playbook and heritage would stack too high is free to go elsewhere."""
        for skill, dots in sorted(crawl.state.skills.items()):
            crawl.state.skills[skill] = min(dots, crawl.number("max_starting_rating"))
        experience.count_attributes(crawl)

    def finish(self, crawl: Crawl) -> None:
        experience.count_attributes(crawl)
        load.shoulder(crawl)


def _roll_dot(crawl: Crawl) -> str:
    """By the pack's weights, except that the weightiest action is never left without a dot."""
    weights = {s.id: crawl.lookup("dot_weights", s.id, 1) for s in _open_actions(crawl)}
    weightiest = max(weights, key=weights.__getitem__)
    if weights[weightiest] > 1 and weightiest not in crawl.state.skills:
        return weightiest
    return crawl.draw("dot", [id for id, n in weights.items() for _ in range(max(1, min(100, n)))])


@registry.verb("dot", ("creation",))
class PlaceDot(Command, frozen=True):
    id: str

    def run(self, crawl: Crawl) -> None:
        placed: list[str] = []
        while _dots_left(crawl) and not (self.id and placed):
            chosen = self.id or _roll_dot(crawl)
            placed.append(f"{crawl.pack.skills[chosen].title} {crawl.state.skills.add(chosen)}")
        crawl.tell(f"{listing(placed)}.")
        experience.count_attributes(crawl)
        crawl.then(creation.Create())


@registry.verb("vice", ("creation",))
class ChooseVice(Command, frozen=True):
    id: str

    def run(self, crawl: Crawl) -> None:
        id = self.id
        vices = crawl.pack.lookups["vices"]
        crawl.state.rulings["vice"] = id = id or crawl.draw("vice", list(vices))
        crawl.tell(f"{capital(spaced(id))}. {vices[id]}")
        crawl.then(creation.Create())
