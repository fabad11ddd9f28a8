"""People, and the topics that they will talk about."""

from msgspec import structs

from rushlight.content.text import capital, spaced
from rushlight.game.encounter import foes
from rushlight.game.explore import actions, rooms
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry

registry = Registry()


def _listeners(crawl: Crawl) -> list[Noun]:
    return [noun(person) for person in rooms.people(crawl)]


@registry.verb(
    "talk",
    HERO_TURN,
    words=("talk to", "talk", "speak to", "speak", "greet", "talk with", "speak with"),
    nouns=_listeners,
    missing="There is nobody called '{}' to talk to here.",
    help="start a conversation, or see what someone sells",
)
class Talk(Command, frozen=True):
    person: str

    def run(self, crawl: Crawl) -> None:
        person = crawl.adventure.people[self.person]
        if crawl.state.phase == "fight":
            raise Refused(f"{capital(person.the)} will not talk with enemies so close.")
        crawl.state.talking, crawl.state.replying = self.person, ""
        crawl.emit(events.Acted(person.origin.key))
        greeting = crawl.prose(person.greeting)
        crawl.tell(greeting or f"{capital(person.the)} looks up.", "speech")
        spoken = foes.of_kind(crawl, self.person) if self.person in crawl.world.voices else []
        foe = spoken[0] if spoken else None
        triggers.fire(crawl, "talk", triggers.Occasion(foe=foe, thing=person))


def has_greeted(crawl: Crawl, id: str) -> bool:
    """They have been asked things before, and have no special greeting for how things stand."""
    person = crawl.adventure.people[id]
    met = any(topic.origin.key in crawl.state.done for topic in person.topics.values())
    return met and not any(each.when and crawl.holds(each.when) for each in person.greeting)


@registry.offer("talk", "crawl", rank=22, where=lambda crawl: crawl.adventure.people)
def talk_choices(crawl: Crawl) -> list[Choice]:
    return [
        Choice(f"talk to {person.id}", f"Talk to {person.the}", Talk(person.id))
        for person in rooms.people(crawl)
    ]


@registry.offer("topics", "talking", rank=10)
def topic_choices(crawl: Crawl) -> list[Choice]:
    person, choices = crawl.adventure.people[crawl.state.talking], []
    done = crawl.state.done
    if replying := crawl.state.replying:
        replies = crawl.world.find(replying).replies.values()
        return [actions.choice(crawl, each) for each in replies if actions.is_on_offer(crawl, each)]
    for topic in sorted(person.topics.values(), key=lambda topic: topic.origin.key in done):
        if actions.is_on_offer(crawl, topic):
            about = spaced(topic.id)
            if not topic.say:
                topic = structs.replace(topic, say=(f"ask about {about}",))
            choice = actions.choice(crawl, topic)
            phrases = (
                *choice.phrases,
                about,
                f"ask about {about}",
                f"ask {person.id} about {about}",
            )
            label = choice.label + (" (again)" if topic.origin.key in done else "")
            choices.append(structs.replace(choice, label=label, phrases=phrases))
    return choices


@registry.offer("goodbye", "talking", rank=90)
def goodbye_choice(_crawl: Crawl) -> list[Choice]:
    phrases = ("bye", "leave", "done", "back", "farewell")
    return [Choice("goodbye", "Say goodbye", Goodbye(), default=True, phrases=phrases)]


@registry.verb("goodbye", ("talking",))
class Goodbye(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.tell(f"You take your leave of {crawl.adventure.people[crawl.state.talking].the}.")
        crawl.state.talking = crawl.state.replying = ""


@registry.question("talking")
def question(crawl: Crawl) -> str:
    person = crawl.adventure.people[crawl.state.talking]
    purse = f" You have {crawl.state.ivory} ivory." if person.sells else ""
    return f"You are talking to {person.the}.{purse} What do you say?"
