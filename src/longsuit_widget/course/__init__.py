"""What the lessons use: the checker, the exercises and the toolkit."""
