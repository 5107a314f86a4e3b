"""Everything that the browser is told, as typed structs, and how a round becomes one.

`scripts/protocol.py` makes the front end's types from these, each under its name less `Data`.
A card is sent as its code, such as "10H". A move is a card, "8S>H", "draw" or "pass".
"""
