"""The status bar, in words that serve the terminal and a screen reader alike."""

from rushlight.game.status import Status


def parts(status: Status, seconds: int | None = None) -> list[tuple[str, bool]]:
    """Each part, and whether it is cause for alarm. `seconds` is a live count of the light."""
    found = [(str(meter), meter.alarming) for meter in status.vitals]
    if status.light:
        left = f"{status.light} min" if seconds is None else f"{seconds // 60}:{seconds % 60:02}"
        found.append((f"Light {left}", (status.light * 60 if seconds is None else seconds) <= 720))
    if status.dark:
        found.append(("Dark", True))
    if status.room:
        found.append((status.time.capitalize() or f"Round {status.round}", False))
    found += [(name, False) for name in status.conditions]
    for each in status.party:
        if health := each.health:
            figure = str(health) if health.fills else f"{health.value}/{health.max}"
            found.append(
                (f"{each.name} {'down' if each.down else figure}", each.down or health.alarming)
            )
    if status.room and status.hands:
        found.append((" + ".join(status.hands), False))
    return found
