"""Calling a stranger's bot, which may raise, exit, print, answer nonsense or never answer.

`ask` turns whatever it does into a `Decision` or a `Fault`. Call it inline, on a thread that can be
stopped (`threads`), or in a process that can be killed (`process`).
"""

from longsuit_widget.bots.runner.calls import Fault, ask, fault_of

__all__ = ["Fault", "ask", "fault_of"]
