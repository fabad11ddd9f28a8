"""Rolling a hero's scores, filling in a companion's, and gaining Levels in town."""

from collections.abc import Iterator, Mapping

from rushlight.content.fields import APPROACHES
from rushlight.content.text import listing
from rushlight.content.things import Companion
from rushlight.game import defaults
from rushlight.game.hero import creation, party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.rules.d20 import harm, magic, scores
from rushlight.rules.d20.scores import SCORES

registry = Registry()

_SETTLED, _REROLLED = "scores.settled", "scores.rerolled"


def score_words(crawl: Crawl, who: str = HERO, which: tuple[str, ...] = SCORES) -> str:
    return ", ".join(
        f"{crawl.pack.vars[id].title} {crawl.stat(id, who)} ({scores.modifier(crawl, id, who):+})"
        for id in which
    )


def _prime(crawl: Crawl) -> str:
    return crawl.lookup("prime_score", crawl.state.background, "")


def _score_choices(crawl: Crawl) -> list[Choice]:
    """One reroll of a poor set, and one swap."""
    rulings = crawl.state.rulings
    if _SETTLED in rulings:
        return []
    best, prime = max(SCORES, key=crawl.stat), _prime(crawl)
    found: list[tuple[str, str, Command]] = []
    if crawl.stat(best) < crawl.number("reroll_scores_below") and _REROLLED not in rulings:
        found.append(("reroll", "Roll all six again", RerollScores()))
    for other in sorted(SCORES, key=lambda id: -crawl.stat(id))[:2] if prime in SCORES else ():
        if crawl.stat(other) > crawl.stat(prime):
            names = [crawl.pack.vars[id].title for id in (prime, other)]
            label = f"Swap {names[0]}, which your calling leans on, with {names[1]}"
            found.append((f"swap {other}", label, SettleScores((prime, other))))
    found.append(("keep", "Keep them as they fell", SettleScores()))
    return [Choice(*each, default=not n) for n, each in enumerate(found)]


def _score_question(crawl: Crawl) -> str:
    return f"You rolled {score_words(crawl)}. Do you keep them?"


@registry.verb("reroll_scores", ("creation",))
class RerollScores(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.rulings[_REROLLED] = 1
        for id in SCORES:
            if start := crawl.pack.vars[id].start:
                scope = Scope(crawl)
                scope.purpose, scope.label = f"start:{id}", crawl.pack.vars[id].title
                party.set_stat(crawl, id, start.evaluate(scope))
        crawl.then(creation.Create())


@registry.verb("settle_scores", ("creation",))
class SettleScores(Command, frozen=True):
    swapped: tuple[str, ...] = ()

    def run(self, crawl: Crawl) -> None:
        for id, value in zip(
            self.swapped, [crawl.stat(id) for id in reversed(self.swapped)], strict=True
        ):
            party.set_stat(crawl, id, value)
        crawl.state.rulings[_SETTLED] = 1
        crawl.then(creation.Create())


def _finish(crawl: Crawl) -> None:
    for key in (_SETTLED, _REROLLED):
        crawl.state.rulings.discard(key)
    hp = crawl.formula("starting_hp", rating=scores.modifier(crawl, "con"))
    party.set_stat(crawl, "max_hp", hp)
    party.set_stat(crawl, "hp", hp)


def enlist(crawl: Crawl, companion: Companion) -> None:
    """Each score follows the best of their ratings that goes by it."""
    for score in SCORES:
        uses = [use for use in APPROACHES if crawl.lookup("score", use, "") == score]
        rating = max((companion.ratings.get(use, 0) for use in uses), default=0)
        party.set_stat(crawl, score, crawl.formula("companion_score", rating=rating), companion.id)
    for var in ("max_hp", "hp"):
        crawl.state.stats[f"{companion.id}.{var}"] = companion.stamina
    harm.stop_dying(crawl, companion.id)


def _talents(crawl: Crawl) -> list[Noun]:
    """Every score and every kind of training that can still rise."""
    skills, most = crawl.state.skills, crawl.number("max_rating")
    found = [
        noun(crawl.pack.vars[id])
        for id in SCORES
        if (top := party.stat_max(crawl, id)) is None or crawl.stat(id) < top
    ]
    return found + [noun(s) for s in crawl.pack.skills.values() if skills.get(s.id, 0) < most]


def _hindrance(crawl: Crawl) -> str:
    if crawl.stat("hero_level") == party.stat_max(crawl, "hero_level"):
        return "You are at the highest Level."
    price = crawl.formula("level_xp")
    short = crawl.stat("xp") < price
    return f"The next Level takes {price} XP, and you have {crawl.stat('xp')}." if short else ""


@registry.verb(
    "train",
    ("town",),
    words=("train", "level up", "learn"),
    nouns=_talents,
    missing="'{}' is no score or training that you can raise. Type 'train' for the list.",
    help="spend XP on a Level, and raise a score or some training: 'train con'",
)
class Train(Command, frozen=True):
    id: str

    def run(self, crawl: Crawl) -> None:
        if why := _hindrance(crawl):
            raise Refused(why)
        before = magic.known(crawl)
        party.shift_stat(crawl, "xp", -crawl.formula("level_xp"))
        party.shift_stat(crawl, "hero_level", 1)
        if self.id in SCORES:
            party.shift_stat(crawl, self.id, crawl.number("talent_score_bonus"))
            talent = f"{crawl.pack.vars[self.id].title} {crawl.stat(self.id)}"
        else:
            talent = f"{crawl.pack.skills[self.id].title} +{crawl.state.skills.add(self.id)}"
        gained = crawl.formula("level_hp", rating=scores.modifier(crawl, "con"))
        for var in ("max_hp", "hp"):
            party.shift_stat(crawl, var, gained)
        level, hp = crawl.stat("hero_level"), crawl.stat("max_hp")
        crawl.tell(f"You reach Level {level}, with {hp} HP and {talent}.", "good")
        if spells := [spell.title for spell in magic.known(crawl) if spell not in before]:
            crawl.tell(f"You learn {listing(spells)}.", "good")


@registry.offer("train", "town", rank=20)
def train_choices(crawl: Crawl) -> Iterator[Choice]:
    """What the hero is good at already. Anything else can be typed."""
    if _hindrance(crawl):
        return
    level, skills = crawl.stat("hero_level") + 1, crawl.state.skills
    likely = [each for each in _talents(crawl) if each.id in (_prime(crawl), "con", *skills)]
    for n, each in enumerate(likely or _talents(crawl)):
        rise = crawl.number("talent_score_bonus") if each.id in SCORES else 1
        label = f"Train for Level {level}: more HP, and +{rise} {each.name}"
        yield Choice(f"train {each.id}", label, Train(each.id), default=not n)


class Creation(defaults.Creation):
    terms: Mapping[str, str] = {"background": "calling", "kind": "ancestry"}
    choices = staticmethod(_score_choices)
    question = staticmethod(_score_question)
    finish = staticmethod(_finish)
