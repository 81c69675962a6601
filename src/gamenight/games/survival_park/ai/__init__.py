"""What bots use: the heuristic, the guide for the search, the tensor and the solver."""
