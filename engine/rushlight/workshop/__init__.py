"""Tools for writers: check, prove, playtest, map, import and house rules."""
