"""The character sheet, and the figures of traits and enemies, in d20 words."""

from rushlight.game import defaults
from rushlight.game.encounter import foes
from rushlight.game.explore import looking
from rushlight.game.hero import creation, party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Sheet
from rushlight.game.kernel.state import Foe
from rushlight.rules.d20 import crawling, figures, ground, heroes, magic, scores


def draw(crawl: Crawl) -> Sheet:
    state = crawl.state
    training = [
        f"{crawl.pack.skills[id].title} {rating:+}"
        for id, rating in sorted(state.skills.items(), key=lambda each: (-each[1], each[0]))
    ]
    xp = f"{crawl.stat('xp')} of {crawl.formula('level_xp')} XP"
    rows = defaults.meter_rows(crawl.rules.heroes.vitals(crawl))
    rows.append(("Level", f"{crawl.stat('hero_level')} ({xp})"))
    rows.append(("Body", heroes.score_words(crawl, which=scores.SCORES[:3])))
    rows.append(("Mind", heroes.score_words(crawl, which=scores.SCORES[3:])))
    rows.append(("Training", ", ".join(training) or "none"))
    if spells := [
        s.title + (" (lost)" if magic.is_lost(crawl, s) else "") for s in magic.known(crawl)
    ]:
        rows.append(("Spells", ", ".join(spells)))
    rows += looking.common_rows(crawl)
    for who in ground.fighters(crawl)[1:]:
        rows.append(("Scores", f"{party.name(crawl, who)}: {heroes.score_words(crawl, who)}"))
    if len(ground.marching_order(crawl)) > 1:
        rows.append(("Marching", crawling.order_words(crawl)))
    return Sheet(creation.hero_title(crawl), tuple(rows))


def foe_figures(crawl: Crawl, foe: Foe) -> str:
    profile, times = crawl.world.profile(foe), figures.attacks(crawl, foe)
    parts = [crawl.rules.wording.health(crawl, foe), f"AC {figures.armour_class(crawl, foe)}"]
    if profile.attacks:
        bonus, ac = figures.attack_bonus(crawl, foe), scores.armour_class(crawl)
        how = f"{times} attacks at" if times > 1 else "attack"
        parts.append(f"{how} {bonus:+} against your AC {ac}, for {figures.damage(crawl, foe)}")
    else:
        parts.append("cannot attack")
    parts += [profile.speed] if profile.speed != "normal" else []
    parts += ["never runs"] * (foes.is_hostile(crawl, foe) and figures.is_fearless(crawl, foe))
    return "; ".join(parts) + "."
