"""Searches over sampled deals. They run compiled, on an array of `State` records.

Each starts from `states[SIGHT]` and never sees the real hidden cards: it makes up a deal that
agrees with what is known, in `states[DEAL]`, and plays on a copy of that in `states[TRIAL]`.
Assigning one record to another copies it.
"""

SIGHT, DEAL, TRIAL = range(3)
