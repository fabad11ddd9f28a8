"""The opening menu, in a terminal."""

from rushlight.content.text import printable
from rushlight.game.kernel.registry import Choice
from rushlight.sitting.menu import Chosen, Leave, Menu, Question
from rushlight.terminal.console import is_interactive, make_console
from rushlight.terminal.typed import read_line


def choose(menu: Menu) -> Chosen:
    while True:
        if menu.error:
            print(menu.error)
        else:
            _show(menu.question)
        print("> ", end="", flush=True)
        line = read_line()
        chosen = Leave() if line is None else menu.send(line)
        if not menu.error:
            print()
        if chosen:
            return chosen


def _show(question: Question) -> None:
    labels = [label for label, _ in question.options]
    if not is_interactive():
        numbered = (f"{n}. {label}" for n, label in enumerate(labels, 1))
        print(printable("\n".join([question.text, *numbered])))
        return
    from rushlight.terminal.render import render_prompt

    console = make_console()
    choices = [Choice("", label, default=not n) for n, label in enumerate(labels)]
    console.print(render_prompt(question.text, choices, console.width))
