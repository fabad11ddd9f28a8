"""Making a hero, the party, and the town."""
