"""From the games of a study to its tables, findings and files."""
