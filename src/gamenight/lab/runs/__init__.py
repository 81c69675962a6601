"""Playing the games of a study: in batches, on any number of workers, and resumably."""
