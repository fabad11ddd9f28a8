"""Forms that merge: one step to ooze toward an injured fellow, and one to join it."""

from rushlight.content.text import capital
from rushlight.game.encounter import foes, forms
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import Foe


def merges(crawl: Crawl, foe: Foe) -> bool:
    return bool(foe.form) and crawl.world.enemies[foe.enemy].forms[foe.form].merges


def is_helpless(crawl: Crawl, foe: Foe) -> bool:
    return merges(crawl, foe) and not crawl.world.profile(foe).attacks


def _seek(crawl: Crawl, foe: Foe) -> None:
    """With nothing injured to join, it waits beside one that soon may be."""
    kin = [other for other in foes.fighters(crawl) if other.enemy == foe.enemy and other != foe]
    if kin and not foe.dazed and foe.toward != kin[0].number:
        foes.update(crawl, foe, toward=kin[0].number)
        oozing = f"{capital(foes.the(crawl, foe))} oozes toward {foes.the(crawl, kin[0])}."
        crawl.tell(f"{oozing} The moment that one is hurt, they will merge.", "omen")
        crawl.emit(events.Oozed(foe.enemy))
    elif foe.toward and not kin:
        foes.update(crawl, foe, toward=0)


def stir(crawl: Crawl) -> None:
    """Everything that can merge takes one step, whether or not the hero is there to see it."""
    for room in sorted(crawl.state.stirring):
        moved = False
        for key in [foe.key for foe in foes.here(crawl, room)]:
            foe = next((each for each in foes.here(crawl, room) if each.key == key), None)
            if foe and merges(crawl, foe):
                moved |= _step(crawl, room, foe)
        if not moved and room != crawl.state.room:
            crawl.state.stirring.discard(room)


def wake(crawl: Crawl) -> None:
    """A pool left alone sleeps until the hero comes back, and may injure something for it."""
    if any(merges(crawl, foe) for foe in foes.here(crawl)):
        crawl.state.stirring[crawl.state.room] = True


def _step(crawl: Crawl, room: str, foe: Foe) -> bool:
    seen, whole = room == crawl.state.room, foes.max_stamina(crawl, foe)
    injured = [
        other
        for other in foes.here(crawl, room)
        if other.enemy == foe.enemy and other.number != foe.number and other.stamina < whole
    ]
    # Format 1 was balanced against a pool that stirs only for the injured.
    if seen and not injured and crawl.adventure.adventure.format > 1:
        _seek(crawl, foe)
    elif foe.toward and not injured:
        foes.update(crawl, foe, room, toward=0)
    if not injured or (foe.dazed and seen):
        return False
    partner = next((other for other in injured if other.number == foe.toward), None)
    if partner:
        _merge(crawl, room, foe, partner)
        return True
    foes.update(crawl, foe, room, toward=injured[0].number)
    if seen and injured[0].toward != foe.number:
        oozing = f"{capital(foes.the(crawl, foe))} oozes toward {foes.the(crawl, injured[0])}."
        crawl.tell(f"{oozing} One more moment and they will merge.", "omen")
        crawl.emit(events.Oozed(foe.enemy))
    return True


def _merge(crawl: Crawl, room: str, foe: Foe, partner: Foe) -> None:
    enemy = crawl.world.enemies[foe.enemy]
    foes.remove(crawl, [foe], room)
    whole = foes.update(crawl, partner, room, stamina=enemy.stamina, toward=0, dazed=0)
    whole = foes.update(crawl, whole, room, form=forms.form_of(crawl, whole))
    if room == crawl.state.room:
        crawl.tell(f"The two run together, and {enemy.some()} rises whole.", "bad")
        crawl.emit(events.Merged(foe.enemy))
        crawl.emit(events.FormChanged(foe.enemy, whole.form))
        if foes.is_hostile(crawl, whole):
            crawl.rules.turns.seize(crawl, whole)
