import tomllib

import pytest

from gamenight.packs.rewriting import encoded_like, rewritten

LIST = "values = [\n  3, # low\n  4, # middle\n  5, # high\n]\n"


def test_a_value_that_is_changed_in_place_keeps_its_comment():
    text = rewritten(LIST, {"values": [3, 4, 5]}, {"values": [4, 5, 6]}, items_can_move=False)
    assert text == LIST.replace("5", "6").replace("4", "5").replace("3", "4")


def test_an_item_that_is_removed_takes_its_comment_with_it():
    text = rewritten(LIST, {"values": [3, 4, 5]}, {"values": [4, 5]})
    assert text == LIST.replace("  3, # low\n", "")


def test_only_the_changed_part_of_a_default_is_written():
    before, after = ({"name": "A", "damage": {"gate": gate, "fall": 1}} for gate in (6, 2))
    assert rewritten('Name = "A"\n', before, after) == 'Name = "A"\ndamage = {gate = 2}\n'


def test_an_added_line_ends_as_the_others_do():
    assert encoded_like(b"a = 1\r\nb = 2", "a = 1\nb = 2\nc = 3\n") == b"a = 1\r\nb = 2\r\nc = 3"


@pytest.mark.parametrize("last_line", ["count = 1", "count = 1 # one", "# The end."])
def test_a_text_with_no_last_line_end_keeps_its_comments_when_a_block_is_added(last_line):
    count = "count = 1\n" if last_line.startswith("#") else ""
    text = f"# My cards.\n[[cards]]\n{count}{last_line}"
    after = {"cards": [{"count": 1}, {"count": 2}]}
    new_text = rewritten(text, {"cards": [{"count": 1}]}, after)
    assert tomllib.loads(new_text) == after
    assert set(text.splitlines()) <= set(new_text.splitlines())


def test_a_text_with_no_last_line_end_is_given_none():
    assert rewritten("a = 1", {"a": 1}, {"a": 2}) == "a = 2"
    assert rewritten("a = 1\r\nb = 2", {"a": 1, "b": 2}, {"a": 1}) == "a = 1"


@pytest.mark.parametrize("left", [{}, {"b": []}])
def test_the_comment_above_a_block_outlives_the_list_before_it(left):
    text = "[[a]]\nn = 1\n\n[[b]]\nn = 2\n\n# About c\n\n[[c]]\nn = 3\n"
    before = tomllib.loads(text)
    after = {"a": before["a"], "c": before["c"], **left}
    assert "# About c\n\n[[c]]" in rewritten(text, before, after)
