"""The game in a browser: `publishing` builds a site, and `driver` runs behind its page."""
