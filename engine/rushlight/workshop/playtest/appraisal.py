"""What each choice in a fight is worth: the harm that it saves later, less the harm it risks now.

The rest of a fight is reckoned as so many plain attacks, at so much harm each. A wound to an enemy
is worth the exchanges that it spares, and every other effect is priced against that.
"""

from collections.abc import Collection, Iterable
from copy import copy
from functools import cached_property

from rushlight.content import effects
from rushlight.content.tactics import Ground, Manoeuvre
from rushlight.game.company import roles
from rushlight.game.encounter import foes, forms, immunity, intents, merging, risks
from rushlight.game.hero import party
from rushlight.game.items import arms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.memo import kept_with_kit
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import HERO, LEVELS, STANDARD, Challenge, Foe, Peril, Roll
from rushlight.game.rolls import attempts
from rushlight.game.time import light
from rushlight.workshop.playtest import forecasts, judgement, prices
from rushlight.workshop.playtest.forecasts import Forecast, Spread

Trial = tuple[Challenge, Roll]
_OVERKILL = 0.35  # of an exchange, wasted in finishing any one enemy
_MOVES = 0.2  # of a move's cost, that each exchange adds to a fight
_INTERCEPTED = 0.35  # of a move's cost, that is left if a companion takes it on
_EDGES = {attempts.RECKLESS: 1, attempts.CAREFUL: -1}


class Appraisal:
    """It holds for one prompt."""

    def __init__(self, crawl: Crawl, stalled: int = 0) -> None:
        """`stalled` counts turns running that have hurt no enemy. Each makes a wound worth more."""
        self._crawl, self._impatience = crawl, 1 + 0.35 * stalled
        self._rules = forecasts.under(crawl)
        self._who = crawl.state.actor
        self._fighters = foes.fighters(crawl)
        self._attackers = foes.attackers(crawl)
        self._by_turns = crawl.rules.melee.enemies_roll
        self._menace = {foe.key: self._rules.menace(crawl, foe) for foe in self._fighters}
        coming = intents.pending(crawl)
        self.mover = coming[0] if coming else None
        self.move = coming[1] if coming else None

    # The fight as it stands

    @cached_property
    def _pace(self) -> float:
        """The Stamina that a plain attack takes, on average."""
        crawl = self._crawl
        sturdy = max(self._fighters or foes.here(crawl), key=lambda foe: foe.stamina)
        foe = Foe(sturdy.enemy, sturdy.number, foes.max_stamina(crawl, sturdy), sturdy.form)
        weapon = crawl.rules.melee.in_hand(crawl)
        spread = self._rules.blow(crawl, foe, weapon.damage, STANDARD, arms.tags(crawl, weapon))
        mean = sum(amount * chance for amount, chance in spread)
        return max(0.5, mean * (0.6 if self._by_turns else 0.9)) * (1 + len(crawl.state.party) / 2)

    def _rate_of(self, among: Iterable[Foe], front: int | None) -> float:
        """The harm of one exchange with them."""
        crawl, ranked = self._crawl, sorted(among, key=lambda foe: -self._menace[foe.key])
        if not ranked:
            return 0
        alone = not self._by_turns and crawl.world.profile(ranked[0]).group == "rabble"
        harm = sum(self._menace[foe.key] for foe in ranked[: 1 if alone else min(2, front or 2)])
        harmful = [m for m in crawl.world.repertoire(ranked[0]).values() if m.harm]
        level = max((LEVELS.index(move.level) for move in harmful), default=0)
        return harm + (
            _MOVES * forecasts.wound(crawl, HERO, harmful[0].harm, level) if level else 0
        )

    def _cost_of(self, among: list[Foe], front: int | None) -> float:
        """Of beating them all, the weakest first."""
        left = sorted(among, key=lambda foe: foe.stamina)
        return sum(
            self._exchanges(foe, foe.stamina) * self._rate_of(left[n:], front)
            for n, foe in enumerate(left)
        )

    @cached_property
    def _front(self) -> int | None:
        held = self._crawl.world.ground.get(self._crawl.state.ground)
        return held.front if held else None

    @cached_property
    def _rate(self) -> float:
        return max(0.5, self._rate_of(self._fighters, self._front)) * self._impatience

    @cached_property
    def to_finish(self) -> float:
        """What the rest of the fight would cost."""
        return self._cost_of(self._fighters, self._front)

    def _exchanges(self, foe: Foe, stamina: int) -> float:
        """Until it fights no more."""
        left = stamina - _harmless_at(self._crawl, foe.enemy)
        return left / self._pace + _OVERKILL if left > 0 else 0

    @cached_property
    def landing(self) -> float:
        """What the foretold move costs if it lands."""
        if not (self.mover and (move := self.move)):
            return 0
        self.landing = 0  # nothing that the move does can also spare the hero the move
        blow = Peril("", move.harm, move.condition, foe=self.mover.key)
        cost = self._weigh(blow, LEVELS.index(move.level)) - self.worth(move.do, self.mover)
        return cost * (_INTERCEPTED if self.is_intercepted else 1)

    @property
    def is_intercepted(self) -> bool:
        """A companion will get in the way of the move."""
        crawl = self._crawl
        told = any(party.member(crawl, each.id).foiling for each in party.companions(crawl))
        return told or bool(self.move and self.move.harm and roles.guard(crawl))

    def _merging(self, foe: Foe) -> float:
        """What it costs to leave this one to join another."""
        crawl = self._crawl
        kin = [each for each in foes.hostile(crawl) if each.enemy == foe.enemy and each != foe]
        if not (kin and merging.is_helpless(crawl, foe)):
            return 0
        whole, other = foes.max_stamina(crawl, foe), min(kin, key=lambda each: each.stamina)
        regained = self._exchanges(other, whole) - self._exchanges(other, other.stamina)
        return (max(regained, 0.5) + 0.5) * max(self._rate, self._rules.menace(crawl, other))

    # What deeds are worth

    def _weigh(self, peril: Peril, level: int) -> float:
        if peril.tag == risks.FOLLOWED:
            return 0.8 * self.to_finish * (level >= STANDARD)
        if peril.tag and self._by_turns:
            return max(self._menace.values(), default=0)
        return prices.of_peril(self._crawl, self._who, peril, level)

    def _wounding(self, foe: Foe, spread: Spread, tags: Collection[str]) -> float:
        """The exchanges that it spares, and the move that it may break off."""
        move, before = self.move if foe == self.mover else None, self._exchanges(foe, foe.stamina)
        if not before:
            share = sum(p if n >= foe.stamina else 0.6 * p * n / foe.stamina for n, p in spread)
            return share * (self._merging(foe) + 0.3)
        breaking = 0 if move and any(tag in tags for tag in move.broken_by) else None
        breaking = move.broken_at if move and breaking is None else breaking
        worth = 0.0
        for amount, chance in spread:
            after = self._exchanges(foe, foe.stamina - amount)
            worth += chance * (before - after) * self._rate
            if move and (not after or (breaking is not None and amount >= breaking)):
                worth += chance * self.landing
            elif self._by_turns and not (after or move or foe.dazed):
                worth += chance * self._menace[foe.key]
        return worth + (self.worth(move.on.get("struck", ()), foe) if move else 0)

    def _riddance(self, gone: Collection[Foe]) -> float:
        left = [foe for foe in self._fighters if foe not in gone]
        saved = self.to_finish - self._cost_of(left, self._front)
        saved += sum(self._menace.get(foe.key, 0) for foe in gone) * self._by_turns
        return saved + self.landing * (self.mover in gone)

    def _stunning(self, stunned: Collection[Foe], exchanges: int) -> float:
        left = [foe for foe in self._fighters if foe not in stunned and not foe.dazed]
        needed = sum(self._exchanges(foe, foe.stamina) for foe in self._fighters)
        saved = max(0, self._rate - self._rate_of(left, self._front)) * min(exchanges, needed)
        return saved + self.landing * (self.mover in stunned)

    def worth(self, done: effects.Effects, aimed: Foe | None, level: int = STANDARD) -> float:
        """Of effects that the hero's side sets off. What helps the enemy is worth less than 0."""
        hostile = foes.hostile(self._crawl)
        aimed = aimed or next(iter(hostile), None)
        worth = 0.0
        for effect in judgement.likely(self._crawl, done):
            targets = hostile if getattr(effect, "all", False) else [aimed] if aimed else []
            worth += self._effect(effect, targets, level)
        return worth

    def _effect(self, effect: effects.Effect, targets: list[Foe], level: int) -> float:
        crawl = self._crawl
        match effect:
            case effects.Strike(strike=table, tags=tags):
                return sum(
                    self._wounding(foe, self._rules.blow(crawl, foe, table, level, tags), tags)
                    for foe in targets
                )
            case effects.Daze(daze=exchanges):
                return self._stunning(targets, exchanges)
            case effects.Escape():
                return self._riddance(targets)
            case effects.Banish(banish=enemy):
                return self._riddance([foe for foe in self._fighters if foe.enemy == enemy])
            case effects.Calm(calm=tier) | effects.Rout(rout=tier):
                top, profile = judgement.amount(crawl, tier), crawl.world.profile
                return self._riddance(
                    [f for f in self._fighters if profile(f).tier <= top and profile(f).improvise]
                )
            case effects.Mend(mend=amount):
                most = judgement.amount(crawl, amount)
                regained = sum(min(most, foes.max_stamina(crawl, f) - f.stamina) for f in targets)
                return -regained / self._pace * self._rate
            case effects.Spawn(spawn=enemy, count=count, room=""):
                longer = crawl.world.enemies[enemy].stamina / self._pace + _OVERKILL
                return -1.4 * count * longer * self._rate
            case effects.Foil():
                return self.landing
            case effects.Boon(boon=dice):
                return 0.25 * dice * self._rate
            case effects.Afflict(condition=id) if not crawl.world.conditions[id].hinders:
                held = f"{HERO}.{id}" in crawl.state.conditions
                bends = crawl.world.conditions[id].bends
                edge = bends.get("damage_dealt", 0) - bends.get("damage_taken", 0)
                return 0 if held else 0.17 * edge * self.to_finish
        return prices.of_effect(crawl, self._who, effect)

    # Choices

    def score(
        self, choice: Choice, trial: Trial | None, progress: float = 0
    ) -> tuple[float, float]:
        """Its worth, and what hangs on its success. `progress` is what it does for the route."""
        crawl, tag = self._crawl, choice.order.tag
        forecast = Forecast(1, 0, opening=1)
        if trial and trial[0].perils:
            forecast = self._rules.roll(crawl, *trial, self._weigh)
        elif trial:
            forecast = Forecast(1, trial[0].cost, STANDARD + trial[0].effect)
        kind = trial[0].kind if trial else tag
        stake, price = self._gain(choice, trial, forecast.effect)
        stake += progress
        worth = forecast.success * stake - forecast.cost - price
        if kind == "flee":
            return worth, stake
        if kind == "sneak":
            return worth - (1 - forecast.success) * max(self._menace.values(), default=0), stake
        return worth - self._reply(choice, trial, forecast), stake

    def _reply(self, choice: Choice, trial: Trial | None, forecast: Forecast) -> float:
        """What the enemy does before the hero's next turn."""
        crawl, stance = self._crawl, self._crawl.state.stance
        if not self._by_turns:
            gravest = max((self._menace[foe.key] for foe in self._attackers), default=0)
            return self.landing * (not crawl.state.attacker) + forecast.opening * gravest
        edge = _EDGES.get(choice.order.ids[1], 0) if choice.order.tag == "trade_guard" else 0
        striking = [foe for foe in self._attackers if foe != self.mover][:2]
        harm = sum(
            self._rules.menace(crawl, foe, edge) if edge else self._menace[foe.key]
            for foe in striking
        )
        if trial and trial[0].kind == "parley":
            harm *= 1 if stance == "fighting" else 0.5
        return self.landing + harm * (0.5 if stance in OFF_GUARD else 1)

    def _gain(self, choice: Choice, trial: Trial | None, effect: int) -> tuple[float, float]:
        """What success brings, and what is used up in trying."""
        crawl, world = self._crawl, self._crawl.world
        match (trial[0].kind, *trial[0].about) if trial else choice.order.ids:
            case ("attack", key, id, *_) if trial and (foe := foes.get(crawl, key)):
                item = world.items.get(id) or crawl.rules.melee.in_hand(crawl)
                if immunity.is_immune(crawl, foe, item.id):
                    return 0, 0
                tags = arms.tags(crawl, item)
                spread = self._rules.attack(crawl, foe, trial[0], attempts.level(effect), tags)
                return self._wounding(foe, spread, tags), prices.FLASK * ("thrown" in item.tags)
            case ("answer", _, id) if self.mover and self.move:
                return self._answering(self.mover, self.move.answers[id]), 0
            case ("ground", key, id) if foe := foes.get(crawl, key):
                return self._manoeuvre(foe, world.ground[id]) + self._holding(world.ground[id]), 0
            case ("scatter", key) if foe := foes.get(crawl, key):
                return 0.7 * self._merging(foe), 0
            case ("spell", id, key, *_):
                return self.worth(crawl.pack.spells[id].do, foes.get(crawl, key), effect), 0
            case ("parley", *_):
                return self._riddance(risks.listeners(crawl)), 0
            case ("action", key) | ("act", key):
                return self._doing(world.find(key).do), 0
            case ("rule", id):
                return self.worth(crawl.pack.actions[id].do, None), 0
            case ("use", id, *_):
                return self.worth(world.items[id].use, None), prices.of_using(
                    crawl, world.items[id]
                )
            case ("light" | "swap", *_):
                return 0.4 * self.to_finish * light.is_dark(crawl), 0
        return 0, 0

    def _doing(self, done: effects.Effects) -> float:
        """A win spares only the rest of the fight, so a long shot at one is a poor bet."""
        if judgement.gain(self._crawl, done) > judgement.DECISIVE / 2:
            return self._riddance(self._fighters) + self._rate
        return self.worth(done, None)

    def _answering(self, foe: Foe, answer: Manoeuvre) -> float:
        # The move is over before the answer's own effects, so they must not count it again.
        after = copy(self)
        after.move, after.landing = None, 0
        return self.landing + after._manoeuvre(foe, answer)

    def _manoeuvre(self, foe: Foe, manoeuvre: Manoeuvre) -> float:
        crawl, worth = self._crawl, self.worth(manoeuvre.do, foe)
        if manoeuvre.blow:
            weapon, level = crawl.rules.melee.in_hand(crawl), LEVELS.index(manoeuvre.blow)
            tags = arms.tags(crawl, weapon)
            worth += self._wounding(
                foe, self._rules.blow(crawl, foe, weapon.damage, level, tags), tags
            )
        return worth

    def _holding(self, ground: Ground) -> float:
        crawl, sheltered = self._crawl, set(ground.shelters)
        saved = self.to_finish - self._cost_of(self._fighters, ground.front or self._front)
        known = (m for foe in self._fighters for m in crawl.world.repertoire(foe).values())
        saved += 0.15 * self.to_finish * any(sheltered & set(move.tags) for move in known)
        return saved + self.landing * bool(self.move and sheltered & set(self.move.tags))


def _harmless_at(crawl: Crawl, id: str) -> int:
    """The Stamina at which such an enemy takes a form that cannot attack, if it ever does."""
    enemy = crawl.world.enemies[id]
    if all(form.attacks is not False for form in enemy.forms.values()):
        return 0
    return _first_harmless(crawl, id)


@kept_with_kit
def _first_harmless(crawl: Crawl, id: str) -> int:
    enemy = crawl.world.enemies[id]
    for left in range(min(enemy.stamina, 99), 0, -1):
        if (form := forms.form_of(crawl, Foe(id, 0, left))) and enemy.forms[form].attacks is False:
            return left
    return 0
