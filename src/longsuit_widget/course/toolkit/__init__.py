"""The parts that a bot of your own can search and learn with. See docs/toolkit.md."""

from longsuit_widget.course.toolkit.move_features import features
from longsuit_widget.course.toolkit.playouts import play_out
from longsuit_widget.course.toolkit.samples import Samples, sample_game, sample_games

__all__ = ["Samples", "features", "play_out", "sample_game", "sample_games"]
