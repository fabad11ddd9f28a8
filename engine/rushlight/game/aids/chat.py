"""What people and companions say when asked. It changes nothing, and is never among the choices."""

from rushlight.content.adventure import Person
from rushlight.content.things import Chat, Companion
from rushlight.content.trials import Topic
from rushlight.game.explore import actions
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry

registry = Registry()


def speaker(crawl: Crawl, who: str) -> Person | Companion | None:
    """By an id such as `person:hester`, if they are listening."""
    kind, _, id = who.partition(":")
    if kind == "companion":
        return crawl.world.companions[id] if id in crawl.state.party else None
    return crawl.adventure.people.get(id) if id == crawl.state.talking else None


def subjects(crawl: Crawl, who: str) -> list[Chat]:
    found = speaker(crawl, who)
    return [each for each in (found.chat.values() if found else ()) if crawl.holds(each.when)]


def asides(crawl: Crawl, who: str) -> list[Topic]:
    """The topics that only tell something, and so can be raised while a reply is awaited."""
    found = speaker(crawl, who)
    return [
        each
        for each in (found.topics.values() if isinstance(found, Person) else ())
        if actions.is_on_offer(crawl, each) and not (each.once or each.every or each.minutes)
        if not (each.do or each.threats or each.replies or each.answers or each.progress)
    ]


@registry.verb("ask_about", HERO_TURN, aside=True, vouched=True)
class Ask(Command, frozen=True):
    who: str
    key: str

    def run(self, crawl: Crawl) -> None:
        known: list[Chat | Topic] = [*subjects(crawl, self.who), *asides(crawl, self.who)]
        found = next((each for each in known if each.origin.key == self.key), None)
        if found is None:
            raise Refused("That is not something that can be asked now.")
        crawl.tell(crawl.prose(found.text), "speech")
