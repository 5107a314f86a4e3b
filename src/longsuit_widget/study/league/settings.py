"""What a teacher can choose about a league."""

from dataclasses import dataclass

from longsuit_widget.game import Rules


@dataclass(frozen=True, kw_only=True)
class Settings:
    rules: Rules
    games: int | None
    """For each bot, shared equally among its opponents. `None` leaves it to `quota`."""
    seed: int
    time_limit: float
    """Seconds for a move."""
    load_limit: float
    """Seconds for loading, and for whatever a bot imports or compiles later."""
    memory_limit: int
    """Megabytes for a bot's process and those that it starts."""
    minutes: float
    """After this long, only bots that have not yet met still play."""
    workers: int
