"""Bots that search over sampled deals. Called from Python, their first decision imports Numba.

A search never sees the real hidden cards: it makes up a deal that agrees with what is known, and
plays on a copy of that.
"""
