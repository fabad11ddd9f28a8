"""The roll procedures that a pack may name, each with the module that holds its `RULESET`."""

PROCEDURES = {
    "core": "rushlight.rules.core",
    "blades": "rushlight.rules.blades",
    "d20": "rushlight.rules.d20",
}
