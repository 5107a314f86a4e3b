"""The parts that a bot of your own can search and learn with. See docs/toolkit.md."""

from longsuit_widget.belief.samples import Samples, sample_game, sample_games
from longsuit_widget.course.toolkit.move_features import features
from longsuit_widget.course.toolkit.playouts import play_out

__all__ = ["Samples", "features", "play_out", "sample_game", "sample_games"]
