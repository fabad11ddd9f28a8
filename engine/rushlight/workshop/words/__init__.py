"""Where an adventure has no answer for a player's words."""
