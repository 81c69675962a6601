"""What bots need to play Preppers: a heuristic, rollouts, an exact endgame and a tensor."""
