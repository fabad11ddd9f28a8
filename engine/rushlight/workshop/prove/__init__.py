"""Proving that an adventure can be won, and finding where it no longer can."""

from rushlight.workshop.prove.advice import Step, plan

__all__ = ["Step", "plan"]
