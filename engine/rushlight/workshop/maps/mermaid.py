"""A chart as a Mermaid flowchart. Mermaid places the rooms itself, so each line says its way."""

import re

from rushlight.content.text import listing
from rushlight.workshop.maps.charts import Chart
from rushlight.workshop.maps.links import Link

# All punctuation but the plainest: Mermaid reads HTML, Markdown, icons and maths in a label.
# It also takes any line with "direction LR" or the like in it for a statement, quoted or not.
_SPECIAL = re.compile(r"[^\w ,.'?-]|_|(?<=direction) ", re.IGNORECASE)


def draw_mermaid(chart: Chart) -> str:
    nodes = {room: f"r{number}" for number, room in enumerate(chart.places, 1)}
    lines = [
        "flowchart TD",
        "    %% Rounded: the start. Dotted: secret. Thick: locked. An arrow: one-way.",
    ]
    for room, place in chart.places.items():
        name = _quoted(place.name + (", you are here" if room == chart.here else ""))
        lines.append(f"    {nodes[room]}" + (f"([{name}])" if room == chart.start else f"[{name}]"))
    for number, line in enumerate(chart.routes, 1):
        link = line.link
        to = nodes.get(link.to, f'u{number}(("?"))')
        lines.append(f"    {nodes[link.room]} {_stroke(link)}|{_quoted(_caption(link))}| {to}")
    return "\n".join(lines)


def _stroke(link: Link) -> str:
    plain, arrow = ("-.-", "-.->") if link.secret else ("---", "-->")
    if link.locked and not link.secret:
        plain, arrow = "===", "==>"
    return arrow if link.one_way else plain


def _caption(link: Link) -> str:
    marks = {
        "secret": link.secret,
        f"needs {listing(link.keys)}" if link.keys else "locked": link.locked,
        "open at times": link.conditional,
        link.roll_words(): link.rolls,
    }
    return ", ".join(
        [link.direction or "by an effect", *(m for m, holds in marks.items() if holds)]
    )


def _quoted(text: str) -> str:
    return '"' + _SPECIAL.sub(lambda found: f"#{ord(found[0])};", text) + '"'
