"""The usual way to fight: no turn order, and only the player rolls."""
