"""The class league: a folder of students' bots, each in a process of its own, ranked.

`season` is the referee, `player` is a bot's process, and `messages` is all that passes between
them. Every bot's process imports this package, so it imports nothing itself.
"""


class LeagueError(Exception):
    """The league cannot be played. The message tells the teacher what to do."""
