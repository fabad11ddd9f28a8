"""The manual agrees with the program."""

import re
import runpy
from pathlib import Path

import pytest

from rushlight.content.load import standard_library
from rushlight.game.kernel.events import Event
from rushlight.game.kernel.machine import QUESTIONS
from rushlight.game.status import Status
from tabletop import bundled_pack

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("[!.]*/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_state_diagram_is_the_machines():
    script = runpy.run_path(str(ROOT / "scripts" / "diagram.py"))
    assert script["redrawn"]() == page("architecture.md")


def test_the_protocol_page_names_every_event_phase_and_status_key():
    events = [kind.__struct_config__.tag for kind in Event.__subclasses__()]
    names = (*events, *QUESTIONS, *Status.__struct_fields__)
    assert [name for name in names if f"`{name}`" not in page("protocol.md")] == []


def test_the_api_example_plays_to_an_ending():
    names = {}
    exec(re.search(r"(?s)```python\n(.*?)```", page("protocol.md"))[1], names)
    assert names["frame"].ending


def test_the_core_rules_page_has_the_damage_tables_and_spells():
    text = page("rules-core.md")
    for name, losses in standard_library().damage.items():
        assert f"| {name} | {' | '.join(map(str, losses))} |" in text
    assert all(spell.title in text for spell in bundled_pack("core").spells.values())


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
