"""An offline, voice-assisted referee for Taboo-style party games."""
