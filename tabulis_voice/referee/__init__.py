"""Joins heard words to the card and the clue-giver of their moment."""
