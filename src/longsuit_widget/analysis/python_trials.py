"""`trials.try_moves` for bots that cannot be compiled, each of which is called with its view."""

from random import Random

from longsuit_widget.analysis.company import Company
from longsuit_widget.bots.opponents import called
from longsuit_widget.bots.policy import NO_MOVE
from longsuit_widget.game import Game, View
from longsuit_widget.game.history import History
from longsuit_widget.game.moves import move_of
from longsuit_widget.game.state import State


def played_out(view: View, deal: State, move: int, company: Company, seed: int) -> State:
    """The end of the view's round, if the cards lie as in this deal and this move comes next."""
    game, rng = Game.taken_up(view, History.behind(view), deal, seed), Random(seed)
    if move != NO_MOVE:
        game.play(move_of(view.rules, move))
    while not game.over:
        bot, seen = company.bot(game.turn), game.view()
        try:
            game.play(bot(seen, rng), by_bot=True)
        except Exception as error:
            error.add_note(f"The analysis had asked {called(bot)} for its move in {seen}")
            raise
    return game.state
