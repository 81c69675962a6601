"""The Drop Bears table in a browser."""
