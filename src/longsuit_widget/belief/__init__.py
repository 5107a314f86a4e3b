"""Where are the hidden cards? What a seat can infer, and deals that fit it."""
