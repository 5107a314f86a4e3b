"""The engine and the bots' arithmetic, made callable from code that Numba compiles.

No rule is written twice: the plain functions are registered as they are, and are given NumPy
records with the fields of `State` and `Knowledge`. Importing Numba costs seconds and about
100 MB, so nothing that an ordinary table needs imports this package.
"""

from longsuit_widget.belief import dealing, inference, knowledge
from longsuit_widget.bots import features, heuristics, network, outcome
from longsuit_widget.bots.search import flat, lookahead, tree
from longsuit_widget.compiled import kernels
from longsuit_widget.compiled.cache import entry_point, register
from longsuit_widget.game import engine, masks

__all__ = ["entry_point", "kernels", "register"]

register(masks, engine, heuristics, knowledge, inference, dealing, outcome, features, network)
register(flat, tree, lookahead)
