"""Companions: their orders, what they do unasked, what they carry, and losing them."""
