"""Numbers, sequences and the data that stays in Python. Nothing here looks up a method."""
