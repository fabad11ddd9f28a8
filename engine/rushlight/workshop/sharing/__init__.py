"""Handing adventures, libraries, themes and packs to other people: bundles, and the shelf."""
