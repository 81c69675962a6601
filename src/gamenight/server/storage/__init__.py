"""Private: the SQLite database, with its migrations, backups and repair."""
