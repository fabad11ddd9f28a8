"""The ruleset workshop: read, fork, check and change packs.

A compiler (`matcher` or `claude`) turns a sentence into a `Change`. `proposals` holds every change
to the same tests, whichever compiler made it, and `folder` saves it.
"""
