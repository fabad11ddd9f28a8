"""An enemy that has a `greeting`, `topics` or `chat` is talked to as a person of the same id."""

from collections.abc import Mapping

from rushlight.content.adventure import Person
from rushlight.content.likeness import rekeyed
from rushlight.content.things import Enemy


def voices_of(enemies: Mapping[str, Enemy], people: Mapping[str, Person]) -> dict[str, Person]:
    """A person who is written as one keeps their id."""
    return {
        id: rekeyed(_voice(enemy), f"people.{id}")
        for id, enemy in enemies.items()
        if enemy.speaks and (id not in people or people[id].origin.path[0] == "enemies")
    }


def _voice(enemy: Enemy) -> Person:
    return Person(
        origin=enemy.origin,
        id=enemy.id,
        name=enemy.name,
        text=enemy.text,
        aliases=enemy.aliases,
        proper=enemy.proper,
        plural=enemy.plural,
        greeting=enemy.greeting,
        topics=enemy.topics,
        chat=enemy.chat,
        shrug=enemy.shrug,
    )
