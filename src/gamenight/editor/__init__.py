"""The pack editor, whose forms are made from a pack's schema.

A *draft* is a pack as plain data while it is being edited. Unlike a pack, it may have faults.
"""
