"""Which bot is stronger, and how sure can we be? `play.tournament` tells, and `league` for a class.

Every bot's process in a league imports this package, so it imports nothing itself.
"""
