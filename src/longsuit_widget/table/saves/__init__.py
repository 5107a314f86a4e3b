"""What outlives a kernel: games, settings and results, in one SQLite file. See docs/formats.md."""
