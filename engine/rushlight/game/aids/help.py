"""`help`: what can be done now, and any rule by name."""

from collections.abc import Iterator

from rushlight.content.text import capital, closest, spaced
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import BY_ALIAS, Noun, Words, best_fits, matches, noun, words
from rushlight.game.kernel.registry import Refused, Registry

registry = Registry()

_HOW = (
    "Type the number of a choice, or say it in a few plain words. Enter alone takes the default, "
    "where there is one."
)
_META = {
    "undo": "take back your last command (the dice will fall the same way again)",
    "again": "repeat your last command",
    "pause": "stop a real-time light until you next type",
    "quit": "stop playing; every command is saved already",
}
_NOW = {
    "creation": "You are making a hero. 'quick' rolls the rest and begins.",
    "town": "You are between adventures. 'wares' lists the market, and 'depart' sets out.",
    "crawl": "You have the spotlight. Moving, searching and most actions take a round; looking, "
    "taking and lighting take none.",
    "answering": "Type your answer in your own words, or 'back' to give none.",
    "talking": "Pick a topic. Talk takes no time.",
    "fight": "You have the spotlight, with enemies at hand. Attack, take an exit, or do something "
    "else and give them an opening.",
    "threat": "An enemy has the spotlight. Choose how to meet its attack.",
    "stakes": "Nothing has been rolled yet. Read the threats and odds, then roll or change them.",
    "assigning": "The dice are down. Choose which threat each one answers.",
    "resisting": "The dice are down. You may still pay to soften what is coming.",
    "resting": "You are making camp.",
    "dying": "You are down, and this is your last chance.",
    "ended": "The run is over.",
}


@registry.verb(
    "help",
    words=("help", "?", "h", "explain", "rules", "hint", "what is", "what are"),
    text=True,
    aside=True,
    help="explain where you are, or any rule: 'help light'",
)
class Help(Command, frozen=True):
    topic: str

    def run(self, crawl: Crawl) -> None:
        if not self.topic:
            _overview(crawl)
        elif self.topic.lower() in ("commands", "verbs", "all"):
            crawl.tell("\n".join(f"{word}: {text}" for word, text in _commands(crawl).items()))
        else:
            explained = dict(_explanations(crawl))
            found = matches(words(self.topic), explained)
            if not found:
                near = closest(self.topic, [each.name for each in explained])
                hint = f"Did you mean 'help {near}'?" if near else "'help' lists the topics."
                raise Refused(f"There is no help on '{self.topic[:40]}'. {hint}")
            for each in found[:3]:
                crawl.tell(explained[each])


def explains(crawl: Crawl, said: Words) -> bool:
    """Whether the words are the whole name of a rule."""
    rules = [each for each, _ in _explanations(crawl) if "command" not in each.aliases]
    return best_fits(said, rules)[0] >= BY_ALIAS


def _overview(crawl: Crawl) -> None:
    phase = crawl.state.phase
    crawl.tell(f"{_NOW[phase]} {_HOW}")
    if topic := next((t for t in crawl.pack.help.values() if phase in t.aliases), None):
        crawl.tell(topic.text)
    crawl.tell(f"Commands now: {', '.join(_commands(crawl, phase))}.", "hint")
    topics = ", ".join(map(spaced, crawl.pack.help))
    crawl.tell(f"Type 'help commands', or 'help' and any name or topic: {topics}.", "hint")


def _commands(crawl: Crawl, phase: str = "") -> dict[str, str]:
    verbs = [verb for verb in crawl.registry.verbs.values() if verb.words and verb.help]
    return {
        verb.words[0]: verb.help
        for verb in verbs
        if (not phase or phase in verb.phases) and (crawl.settings.writer or verb.name[0] != "@")
    } | _META


def _explanations(crawl: Crawl) -> Iterator[tuple[Noun, str]]:
    """The rules, and such of the adventure's own things as the hero already has."""
    pack, world = crawl.pack, crawl.world
    for topic in pack.help.values():
        yield Noun(topic.id, spaced(topic.id), topic.aliases), topic.text
    for word, text in _commands(crawl).items():
        yield Noun(word, word, ("command",)), f"'{word}': {text}."
    for rule in pack.actions.values():
        yield Noun(rule.id, rule.title), f"{capital(rule.title)}: {crawl.prose(rule.text)}"
    named = (pack.vars, pack.skills, pack.backgrounds, pack.kinds, pack.spells, pack.rituals)
    traits = (pack.abilities, pack.conditions, world.library.conditions)
    things = [thing for section in (*named, *traits) for thing in section.values()]
    for thing in (*things, *crawl.traits.innate()):
        figures = crawl.rules.wording.trait_figures(crawl, thing)
        said = f"{capital(thing.title)}: {crawl.prose(thing.text)} {figures}"
        yield noun(thing), said.strip()
