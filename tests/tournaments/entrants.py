"""Bots written in Python, as a user would."""


def first_move(view, rng):
    return view.legal_moves[0]


def any_card(view, rng):
    return rng.choice([move for move in view.legal_moves if move.card] or view.legal_moves).code
