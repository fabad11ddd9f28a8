"""What helps at the table and takes no game time: help, solo tools and writers' commands."""
