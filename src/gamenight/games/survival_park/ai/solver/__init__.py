"""The exact win chance, for a player who remembers every card but cannot see a hidden one.

`solver.py` is the way in. `whole_map.py` solves the areas from the heliport backwards, and
`area.py` solves one of them. For that, `graph.py` finds every position of the cards, `gauges.py`
finds what each move does to the gauges, `plan.py` puts the positions in order, and `sweep.py` works
out their win chances.
"""
