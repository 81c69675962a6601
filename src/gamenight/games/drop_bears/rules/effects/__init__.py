"""What cards and abilities do. Each effect is one class here, and one in `pack/effects/`.

The class here acts on the night. The one there says how a pack writes it, and how it reads.
"""
