"""Private: small helpers that know nothing of games, such as errors, text and files."""
