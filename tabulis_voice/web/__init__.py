"""The server, its saved games and its pages."""
