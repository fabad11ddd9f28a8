"""Walkthroughs: a writer's own tests of an adventure."""
