"""A story as one HTML page that runs no script and fetches nothing."""

from html import escape
from importlib.resources import files

from rushlight.workshop.maps import draw_svg
from rushlight.workshop.story.telling import Passage, Story

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p>{about}</p>
<p>{outcome}</p>
<nav>{links}</nav>
</header>
{sections}
</body>
</html>
"""
_HEADINGS = {"title": "h2", "room": "h3"}
_STYLED = (
    *("command", "stakes", "note", "roll", "things", "foe", "speech"),
    *("good", "bad", "omen", "light", "clock"),
)


def as_page(story: Story) -> str:
    parts = {"Story": "\n".join(map(_passage, story.passages))}
    if story.notes:
        notes = "".join(f"<li>{escape(note)}</li>" for note in story.notes)
        parts["Notes"] = f"<h2>Notes</h2>\n<ol>{notes}</ol>"
    if story.sheet:
        rows = "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>" for k, v in story.sheet.rows)
        parts["Hero"] = f"<h2>{escape(story.sheet.title)}</h2>\n<dl>{rows}</dl>"
    if story.chart:
        # Within HTML an SVG needs no namespace, and so the page holds no address at all.
        drawing = draw_svg(story.chart).replace(' xmlns="http://www.w3.org/2000/svg"', "", 1)
        parts["Map"] = f"<h2>Map</h2>\n<figure>{drawing}</figure>"
    return _PAGE.format(
        title=escape(story.title),
        about=escape(story.about),
        outcome=escape(story.outcome),
        style=files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        links=" ".join(f'<a href="#{name.lower()}">{name}</a>' for name in parts),
        sections="\n".join(
            f'<section id="{name.lower()}">\n{body}\n</section>' for name, body in parts.items()
        ),
    )


def _passage(passage: Passage) -> str:
    tone = passage.kind
    words = "".join(
        f'<span class="die">{die.face}</span>' if die else escape(text)
        for text, die in passage.parts()
    )
    if tag := _HEADINGS.get(tone):
        return f"<{tag}>{words}</{tag}>"
    return f'<p class="{tone}">{words}</p>' if tone in _STYLED else f"<p>{words}</p>"
