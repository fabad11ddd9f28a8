"""TOML to validated, frozen models: adventures, ruleset packs and the standard library."""
