"""The tests that every game passes, for its author to subclass. They need pytest."""

import pytest

pytest.register_assert_rewrite("gamenight.contract._suite", "gamenight.contract._kit")

from gamenight.contract._playing import history
from gamenight.contract._suite import Contract

__all__ = ["Contract", "history"]
