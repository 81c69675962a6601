"""Private: the balance lab, which plays many games at once and measures them.

A *study* compares one or more *variants* of a game. `study.py` plans a *series* of games for each
set-up, `runs/` plays those in batches, `figures.py` turns the sums into figures with intervals, and
`reports/` says what they show. `tuning/` searches a pack's values with the same machinery.
"""
