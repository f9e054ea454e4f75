"""Keeps a microphone and a referee running beside a game, whatever breaks."""
