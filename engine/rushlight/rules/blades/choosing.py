"""The player chooses the action, in a fight or at the stakes. Position and effect follow."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.game.encounter import foes
from rushlight.game.encounter.attacking import Attack
from rushlight.game.encounter.spotlight import prompts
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
    if crawl.state.phase not in _PHASES:
        return None
    # Were these among the bargain's phrases, a stray `accept` would be taken for it.
    if said in _BARGAINS:
        return next((c.order for c in crawl.choices() if c.command == stakes.BARGAIN), None)
    action = next((word for word in said if word in crawl.pack.skills), "")
    rest = [word for word in said if word not in (action, *_FILLER, *_BLOWS)]
    found = matches(rest, foes.nouns(crawl)) if action and rest else []
    if not action or (rest and not found):
        return None
    return UseAction(action, found[0].id if found else "")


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
        label, order = f"Use {title} {then.rating} instead: {said}", attempts.ChooseSkill(id)
        choice = Choice(f"use {id}", label, order, phrases=(title,))
        yield choice if id in worthy else unlisted(choice)
