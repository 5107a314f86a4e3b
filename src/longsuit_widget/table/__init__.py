"""The table: who sits where, whose turn it is, what the browser is told, and what is saved."""
