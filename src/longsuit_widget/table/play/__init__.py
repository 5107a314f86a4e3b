"""The game that a table's screens share: who sits where, whose turn it is, and what may be done."""
