"""The player chooses the action, in a fight or at the stakes. Position and effect follow."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.game.encounter import foes
from rushlight.game.encounter.attacking import Attack
from rushlight.game.encounter.spotlight import prompts
from rushlight.game.explore.improvising import DEEDS, Improvise
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.folding import unlisted
from rushlight.game.kernel.nouns import Words, matches
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import attempts, challenges
from rushlight.game.rolls.dominance import unbeaten
from rushlight.rules.blades import stakes, wording
from rushlight.rules.blades.load import POSITIONS

registry = Registry()

_PHASES = ("fight", "threat", "stakes")
_FILLER = ("try", "to", "use", "using", "with", "on", "against", "it", "them", "instead", "roll")
_BLOWS = ("attack", "hit", "fight", "strike")
_BARGAINS = (("accept", "bargain"), ("take", "bargain"))


@registry.idiom("action")
def _read(crawl: Crawl, said: Words) -> Command | None:
    """`use finesse`, `command guard`, `try wreck the guard`, `attack the guard with finesse`."""
    action = next((word for word in said if word in crawl.pack.skills), "")
    if crawl.state.phase == "crawl" and said[:3] == ("use", action, "on"):
        return UseActionOn(action, " ".join(said[3:]))
    if crawl.state.phase not in _PHASES:
        return None
    # Were these among the bargain's phrases, a stray `accept` would be taken for it.
    if said in _BARGAINS:
        return next((c.order for c in crawl.choices() if c.command == stakes.BARGAIN), None)
    if not action:
        return None
    # What it is for, as in `command the guard to stand down`, is the player's own colour.
    after = said[said.index(action) :]
    purpose = len(after) - after.index("to") if "to" in after and said[0] not in _BLOWS else 0
    rest = [w for w in said[: len(said) - purpose] if w not in (action, *_FILLER, *_BLOWS)]
    found = matches(rest or after[len(after) - purpose :][-1:], foes.nouns(crawl))
    if rest and not found:
        return None
    return UseAction(action, found[0].id if found else "")


@registry.verb("use_action_on", ("crawl",), vouched=True)
class UseActionOn(Command, frozen=True):
    """Out of a fight, an action is improvised in its own first approach."""

    action: str
    text: str

    def run(self, crawl: Crawl) -> None:
        skill = crawl.pack.skills.get(self.action)
        ways = [way for way in skill.approaches if way in DEEDS.values()] if skill else []
        deed = next((word for way in ways for word in DEEDS if DEEDS[word] == way), "force")
        Improvise(f"{deed} {self.text}").run(crawl)
        if crawl.state.phase == "stakes":
            crawl.reopen()
            UseAction(self.action).run(crawl)


@registry.verb("use_action", _PHASES, vouched=True)
class UseAction(Command, frozen=True):
    """It stops at the stakes, which show what the choice has done to them."""

    action: str = ""
    foe: str = ""

    def run(self, crawl: Crawl) -> None:
        if crawl.state.phase != "stakes":
            lead = prompts.lead_move(crawl)
            aimed = self.foe and crawl.state.phase == "fight"
            if not (move := Attack(self.foe) if aimed else lead and lead[0]):
                raise Refused("That needs no roll, and so no action: just 'attack'.")
            challenges.Weigh(move).run(crawl)
        challenge, roll = attempts.on_table(crawl)
        if challenge.who != HERO or self.action not in ("", *crawl.pack.skills):
            raise Refused("Only your own actions can be chosen, for your own roll.")
        crawl.state.roll = structs.replace(roll, skill=self.action)
        if challenge.kind == "attack" and (foe := foes.get(crawl, challenge.about[0])):
            title = crawl.rules.melee.attack(crawl, foe, challenge.about[1]).title
            if stakes.is_bloodless(crawl, self.action):
                title = f"{crawl.pack.skills[self.action].title} {foes.the(crawl, foe)}"
            crawl.state.challenge = structs.replace(challenge, title=title)
        crawl.ask("set_stakes")


_ANOTHER = (Choice("actions", "Choose your action, and see the stakes first", UseAction()),)


@registry.offer("actions_in_a_fight", "fight", rank=67)
def another_action(crawl: Crawl) -> tuple[Choice, ...]:
    return _ANOTHER if crawl.state.actor == HERO and prompts.lead_move(crawl) else ()


@registry.offer("other_actions", "stakes", rank=51)
def action_choices(crawl: Crawl) -> Iterator[Choice]:
    """Listed are those that no other beats in dice, position and effect at once."""
    challenge, roll = attempts.on_table(crawl)
    if challenge.who != HERO:
        return
    using = stakes.action_for(crawl, challenge, roll)[0]
    dotted = sorted(id for id, dots in crawl.state.skills.items() if dots and id != using)
    terms = {using: stakes.reckon(crawl, challenge, roll)}
    terms |= {id: stakes.reckon(crawl, challenge, structs.replace(roll, skill=id)) for id in dotted}
    graded = stakes.effect_matters(crawl, challenge)

    def costs(id: str) -> tuple[int, ...]:
        then = terms[id]
        return -max(0, then.pool), POSITIONS.index(then.position), -then.effect * graded

    worthy = unbeaten(terms, costs)
    for id in dotted:
        then, title = terms[id], crawl.pack.skills[id].title
        said = f"{max(0, then.pool)}d {wording.position_words(crawl, challenge, then)}"
        label, order = f"Use {title} {then.rating} instead: {said}", UseAction(id)
        choice = Choice(f"use {id}", label, order, phrases=(title,))
        yield choice if id in worthy else unlisted(choice)
