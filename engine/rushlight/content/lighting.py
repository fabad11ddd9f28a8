"""A room's `lit` test may not rest on whether it is dark, which rests on that test."""

from collections.abc import Iterator

from rushlight.content.adventure import Adventure, Area, Room
from rushlight.content.expressions import Expression
from rushlight.content.reader import Reader
from rushlight.content.things import Library


def check_lighting(reader: Reader, model: Library) -> None:
    if not isinstance(model, Adventure):
        return
    places: list[Room | Area] = [*model.rooms.values(), *model.areas.values()]
    for place in places:
        waiting = [("it", place.lit)] if isinstance(place.lit, Expression) else []
        for name, test in waiting:
            if ("fact", "dark") in test.names:
                message = f"This decides whether it is dark, but {name} asks `dark`."
                hint = "To ask whether the hero has a light, write light > 0."
                reader.report((*place.origin.path, "lit"), message, hint, value=True)
                break
            waiting += [each for each in _behind(model, test) if each[0] not in dict(waiting)]


def _behind(adventure: Adventure, test: Expression) -> Iterator[tuple[str, Expression]]:
    """The tests that answering this one asks in turn, each with where it is written."""
    of_enemies = ("fact", "enemies") in test.names
    for question, subject, _ in test.questions:
        of_enemies |= question == "facing"
        person = adventure.people.get(subject.partition(".")[0])
        if question in ("here", "located") and person and person.when:
            yield f"the `when` of '{person.id}'", person.when
    for enemy in adventure.enemies.values() if of_enemies else ():
        if enemy.peaceful:
            yield f"the `peaceful` of '{enemy.id}'", enemy.peaceful
