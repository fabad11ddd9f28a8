"""The shapes that an enemy takes, as wounds or the story change it."""

from rushlight.content.text import capital
from rushlight.game.encounter import foes
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Foe


def form_of(crawl: Crawl, foe: Foe) -> str:
    """The last form whose `when` holds."""
    enemy = crawl.world.enemies[foe.enemy]
    scope = Scope(crawl, stamina=foe.stamina, max_stamina=enemy.stamina)
    for form in reversed(enemy.forms.values()):
        if form.when.evaluate(scope):
            return form.id
    return ""


def review(crawl: Crawl) -> None:
    """A form may hang on more than wounds. In format 1 only a wound changes one."""
    if crawl.adventure.adventure.format > 1:
        for foe in foes.here(crawl):
            if crawl.world.enemies[foe.enemy].forms and foes.get(crawl, foe.key):
                reshape(crawl, foe)


def reshape(crawl: Crawl, foe: Foe) -> None:
    enemy, id = crawl.world.enemies[foe.enemy], form_of(crawl, foe)
    if id == foe.form:
        return
    was = capital(foes.the(crawl, foe))
    profile = crawl.world.profile(foes.update(crawl, foe, form=id, toward=0))
    crawl.emit(events.FormChanged(foe.enemy, id))
    form = enemy.forms.get(id)
    renamed = form.name if form else enemy.forms[foe.form].name
    change = f"{was} becomes {profile.some()}." if renamed else ""
    crawl.tell(f"{change} {crawl.prose(form.text) if form else ''}".strip(), "foe")
    first = sum(each.enemy == foe.enemy and each.form == id for each in foes.here(crawl)) == 1
    if form and form.armour_ignored_by and first:
        hurts = ", ".join(form.armour_ignored_by)
        crawl.tell(f"Ordinary blows will do it little harm. These still bite: {hurts}.", "hint")
    if form and form.merges:
        crawl.state.stirring[crawl.state.room] = True
    crawl.run(form.do if form else ())
