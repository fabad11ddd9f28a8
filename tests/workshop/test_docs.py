"""The writers' pages: every example loads, and nothing in the format goes unmentioned."""

import re
from pathlib import Path

import pytest

from content.samples import only, read
from rushlight.content import adventure, memory, tactics, things, trials
from rushlight.content.effects import VERBS
from rushlight.content.expressions import FACTS, QUESTIONS
from rushlight.content.fields import APPROACHES, Model
from rushlight.content.keys import keys_of
from rushlight.content.load import standard_library
from rushlight.content.triggers import EVENTS
from rushlight.workshop.check import check, lint
from rushlight.workshop.check.supply import HERO_TAGS
from rushlight.workshop.prove import prove
from tabletop import Table, world

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "writing.md").read_text(encoding="utf-8")
REFERENCE = (DOCS / "reference.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^#+ ([^\n]+)\n(.*?)(?=^#+ |\Z)", REFERENCE, re.M | re.S))

HEADINGS = {
    adventure.Adventure: "Files",
    adventure.Header: "The header",
    adventure.Room: "Rooms",
    adventure.Exit: "Exits",
    adventure.Feature: "Features",
    adventure.Scenery: "Scenery",
    adventure.Area: "Areas",
    adventure.Person: "People",
    adventure.Clock: "Clocks",
    adventure.Ending: "Endings",
    memory.Goal: "Goals",
    memory.Learning: "Learnings",
    memory.Deed: "Deeds",
    things.Thing: "Names",
    things.Trait: "Traits",
    things.Item: "Items",
    things.Condition: "Conditions",
    things.Ability: "Abilities",
    things.Enemy: "Enemies",
    things.Form: "Forms",
    things.Chat: "Chat",
    things.Companion: "Companions",
    things.Table: "Tables",
    things.Row: "Rows",
    things.EventList: "Event lists",
    trials.Variant: "Prose",
    trials.Trial: "Trials",
    trials.Threat: "Threats",
    trials.Action: "Actions",
    trials.Topic: "Topics",
    trials.Response: "Verbs",
    trials.Taking: "Takes",
    tactics.Move: "Moves",
    tactics.Manoeuvre: "Manoeuvres",
    tactics.Ground: "Ground",
    trials.Trap: "Traps",
    trials.Event: "Events",
}


def blocks(page, language="toml"):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


def first_column(heading):
    return re.findall(r"^\| `([^`]+)` \|", SECTIONS[heading], re.M)


def reference_adventure(more=""):
    return read("\n".join([*blocks(REFERENCE), more]))


def test_the_tutorial_loads_after_every_step_and_warns_only_where_it_says():
    steps = blocks(TUTORIAL)
    warned = {}
    for step in range(1, len(steps) + 1):
        reading = read("\n".join(steps[:step]))
        assert reading.findings == []
        if findings := lint(reading):
            warned[step] = only(findings).message
    assert warned == {2: "The item 'grate-key' is needed here but never given."}


def test_the_tutorial_has_only_the_dead_end_that_it_tells_of():
    proof = prove(world(read("\n".join(blocks(TUTORIAL))).model))
    assert (proof.winnable, proof.exhaustive) == (True, True)
    assert only(proof.dead_ends).cause in TUTORIAL


def test_the_tutorial_shows_what_check_prints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(["#:schema", *blocks(TUTORIAL)]).replace('["cup"]', '["cupp"]')
    Path("chapel").mkdir()
    Path("chapel/adventure.toml").write_text(text, encoding="utf-8")
    printed = str(only(check("chapel"))).replace("\\", "/")
    assert [printed + "\n"] == blocks(TUTORIAL, "text")


def test_the_examples_of_the_reference_make_a_sound_adventure():
    reading = reference_adventure()
    assert [*reading.findings, *lint(reading)] == []


def test_every_table_of_the_format_has_a_section():
    models = {
        model
        for module in (adventure, memory, tactics, things, trials)
        for model in vars(module).values()
        if isinstance(model, type) and issubclass(model, Model) and keys_of(model)
    }
    assert models - set(HEADINGS) == {
        *(things.Library, things.Named, things.Tangible, trials.Crossing),
        *(adventure.Imprint, adventure.Colours, adventure.SharedLibrary),
    }


@pytest.mark.parametrize("model", HEADINGS, ids=HEADINGS.values())
def test_every_key_is_documented_and_no_other(model):
    headings = [HEADINGS[each] for each in model.__mro__ if each in HEADINGS]
    listed = {key for heading in headings for key in first_column(heading)}
    assert listed == set(keys_of(model))


def test_every_effect_has_an_example_that_loads_and_shows_all_its_keys():
    examples = first_column("Effects")
    assert sorted(example.split()[1] for example in examples) == sorted(VERBS)
    ward = next(example for example in examples if "lessen" in example)
    usable = ", ".join(example for example in examples if example != ward)
    assert reference_adventure(f"[items.all]\non.use = [{usable}]\non.harm = {ward}").findings == []
    for example in examples:
        kind = VERBS[example.split()[1]]
        assert set(keys_of(kind)) - {"when"} <= set(re.findall(r"(\w+) =", example))


def test_every_fact_and_function_has_an_example_that_loads():
    assert first_column("Facts") == list(FACTS)
    assert [call.partition("(")[0] for call in first_column("Functions")] == list(QUESTIONS)
    parts = re.findall(r"^\| [\w ]+ \| `([^`]+)` \|", SECTIONS["Expressions"], re.M)
    assert parts
    for example in [*parts, *first_column("Facts"), *first_column("Functions")]:
        effect = f'{{ set = "gate_open", to = "({example}) == ({example})" }}'
        assert reference_adventure(f"[actions.ask]\ndo = {effect}").findings == []


def test_every_event_is_listed():
    assert first_column("Triggers") == list(EVENTS)


def test_the_standard_library_tags_and_approaches_are_listed():
    library = standard_library()
    for section in keys_of(things.Library):
        for id in getattr(library, section):
            assert f"`{id}`" in SECTIONS["The standard library"]
    for word in (*HERO_TAGS, *APPROACHES):
        assert f"`{word}`" in SECTIONS["Tags"] + SECTIONS["Types"]


def test_the_figures_of_the_standard_library_are_current():
    library, page = standard_library(), SECTIONS["The standard library"]
    for item in library.items.values():
        assert f"| `{item.id}` | {item.value} | {', '.join(item.tags)} |" in page
    for e in library.enemies.values():
        assert f"| `{e.id}` | {e.tier} | {e.stamina} | {e.armour} | {e.damage} |" in page
    for id, table in library.damage.items():
        assert f"| `{id}` | {' | '.join(map(str, table))} |" in page


def test_links_into_the_reference_lead_somewhere():
    anchors = {heading.lower().replace(" ", "-") for heading in SECTIONS}
    assert set(re.findall(r"\((?:reference\.md)?#([\w-]+)\)", REFERENCE + TUTORIAL)) <= anchors


@pytest.mark.parametrize(
    ("steps", "into_the_crypt"),
    [
        (3, ["push slab", "roll", "down"]),
        (None, ["unpack pole", "lever slab", "down"]),
        (None, ["search", "north", "down"]),
    ],
)
def test_the_tutorial_plays_to_a_win(steps, into_the_crypt):
    table = Table("\n".join(blocks(TUTORIAL)[:steps]))
    table.do("take torch", "light torch", "north", *into_the_crypt)
    table.do("take chalice", "up", "south", "go ashore")
    assert table.frame.ending.id == "ashore"


def test_the_tutorials_tide_comes_in_after_thirty_rounds():
    table = Table("\n".join(blocks(TUTORIAL)))
    table.do(*["wait"] * 29)
    assert table.frame.ending is None
    table.do("wait")
    assert table.frame.ending.id == "too-late"


def test_the_examples_of_the_reference_play_to_a_win():
    table = Table("\n".join(blocks(REFERENCE)))
    table.do("talk to nan", "ask about watchman", "bye", "climb gate", "roll")
    while table.phase != "crawl":
        table.do("")
    table.do("light torch", "north", "light beacon")
    assert table.frame.ending.id == "signal"
