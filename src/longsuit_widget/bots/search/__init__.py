"""Searches. One that samples deals imports Numba at its first decision.

A search never sees the real hidden cards: it makes up a deal that agrees with what is known, and
plays on a copy of that.
"""
