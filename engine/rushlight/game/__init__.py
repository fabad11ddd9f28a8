"""The game master: state, the crawl machine, and every procedure that all rulesets share."""
