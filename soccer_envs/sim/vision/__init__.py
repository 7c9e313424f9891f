"""What the server shows a player: its `sense_body` and `see` messages, as one record."""
