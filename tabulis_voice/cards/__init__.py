"""Cards, decks, and the readers and writers of deck files."""
