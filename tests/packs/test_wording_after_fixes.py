"""After a fix, what a player reads is still true, and they must be able to pay its costs."""

import pytest

from house_rules import exact_change
from rushlight.content.load import load_pack
from rushlight.workshop.packs.edits import edited, value_at
from rushlight.workshop.packs.quotes import quote, requoted, templates
from tabletop import bundled_pack


def action(pack, said, id):
    data = bundled_pack(pack).origin.source.data
    return value_at(edited(data, exact_change(pack, said).edits), ("actions", id))


@pytest.mark.parametrize(
    ("pack", "said", "id", "test"),
    [
        ("core", "a feast costs 1 provision", "feast", "has('provision')"),
        ("core", "a long rest costs 2 provisions", "long-rest", "count('provision') >= 2"),
        ("core", "a long rest costs 0 provisions", "long-rest", None),
        ("d20", "a feast costs 20 ivory", "feast", "ivory >= 20"),
        (
            "d20",
            "bind wounds also costs 5 ivory",
            "bind-wounds",
            "hurt and has('healers-kit') and ivory >= 5",
        ),
        ("blades", "an errand flashback costs 4 ivory", "flashback-errand", "ivory >= 4"),
    ],
)
def test_who_is_offered_an_action_follows_its_cost(pack, said, id, test):
    assert action(pack, said, id).get("when") == test


@pytest.mark.parametrize(
    ("pack", "said", "id", "text"),
    [
        (
            "core",
            "a feast costs 1 provision",
            "feast",
            "eat 1 provision; regain 2d6 Stamina and 1d6 Luck",
        ),
        ("core", "a feast heals 2 more", "feast", "regain 2d6 + 2 Stamina and 1d6 Luck"),
        ("core", "a long rest heals 1d4 more", "long-rest", "regain 1d6 + 1d4 Stamina and 1 Luck"),
        ("core", "a long rest restores 2 luck", "long-rest", "regain 1d6 Stamina and 2 Luck"),
        ("core", "a hungry rest costs 2 stamina", "hungry-rest", "clear; lose 2 Stamina"),
        ("core", "a hungry rest leaves you Dazed", "hungry-rest", "clear; leaves you Dazed"),
        ("core", "winning gives 2 max stamina", "adventure-won", "Stamina rises by 2."),
        ("blades", "a long rest clears 1 more stress", "long-rest", "clear 1d3 + 1 stress and"),
        ("blades", "a long rest clears 1d6+2 stress", "long-rest", "clear 1d6 + 2 stress and"),
        ("blades", "a long rest heals 3", "long-rest", "tick your healing clock 3 times"),
        ("d20", "a rest heals 1d6", "rest", "regain 1d6 HP and lost spells"),
        ("d20", "bind wounds heals 2d6", "bind-wounds", "to regain 2d6 HP"),
        ("d20", "a feast costs 5 ivory", "feast", "5 ivory, for XP"),
    ],
)
def test_an_action_tells_its_new_amount(pack, said, id, text):
    assert text in action(pack, said, id)["text"]


def test_so_does_what_it_says():
    won = action("d20", "finishing an adventure gives 20 XP", "adventure-won")
    assert won["do"][1] == {"say": "You earn 20 XP, to spend in town."}


@pytest.mark.parametrize("id", ["core", "blades", "d20"])
def test_the_bundled_texts_quote_their_own_figures(id):
    pack = bundled_pack(id)
    data = pack.origin.source.data
    texts = "\n".join(
        e["text"]
        for part in ("help", "actions", "vars")
        for e in data[part].values()
        if "text" in e
    )
    for template in templates(id):
        said = quote(pack, template)
        assert said and requoted(texts, said, "") != texts, said or template


def test_help_follows_fixes_and_their_reverts_in_any_order(rules, fork):
    folder = fork("core", "torches last 30 minutes", "rounds are 10 minutes")
    assert "lasts half an hour: three rounds." in load_pack(folder).help["light"].text
    assert rules("revert", folder, "1.1", "--yes").status == 0
    assert "lasts an hour: six rounds." in load_pack(folder).help["light"].text
