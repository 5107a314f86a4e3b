"""Searches over sampled deals. They run compiled, on arrays of `State` records.

Each starts from `states[0]`, a sight, and never sees the real hidden cards: it makes up deals
that agree with what is known, in `states[1]`, and plays on a copy in `states[2]`.
"""
