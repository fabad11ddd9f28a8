"""`rushlight` by itself: continue, start a game or watch a replay."""

from rushlight.terminal import menus


def ask() -> list[str]:
    """The command line that the player's answers come to, or none if they leave."""
    unfinished, everything = menus.saved_runs(unfinished=True), menus.saved_runs()
    options = [
        (f"Continue: {label}", ["resume", "--", str(path)]) for label, path in unfinished[:1]
    ]
    options.append(("New game", ["play"]))
    options += [("Continue another run", ["resume"])] * (len(unfinished) > 1)
    options += [("Watch a replay", ["replay"])] * bool(everything)
    command = menus.choose(
        "Rushlight. One hero, one torch, and the dark.", [*options, ("Quit", [])]
    )
    if command == ["play"]:
        adventure = menus.choose_adventure()
        rules = adventure and menus.choose_rules()
        command = ["play", adventure, "--rules", rules] if adventure and rules else None
    elif command in (["resume"], ["replay"]):
        path = menus.choose("Which run?", unfinished if command == ["resume"] else everything)
        command = [*command, "--", str(path)] if command and path else None
    return command or []
