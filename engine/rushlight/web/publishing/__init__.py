"""Building a static site that plays an adventure, or the whole game."""
