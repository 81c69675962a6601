"""The rules of Drop Bears, with a file for each subject. All of it is compiled.

Start at `state.py`, which holds the table and runs the stack of steps, and at `phases.py`, which
pushes the first of them. Each `PendingStep` is something that has still to happen.
What cards and abilities can do is in `effects/`.
"""
