"""Editing a pack through forms that are made from its schema. A draft may have faults."""
