"""Turning an export from Watabou's One Page Dungeon into an adventure.

export reads the JSON; plan folds it into rooms and passages; compose, furnish and stock write
them up in a Draft, which becomes TOML.
"""
