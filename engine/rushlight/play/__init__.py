"""The game as a function: a line of text in, a frame out."""
