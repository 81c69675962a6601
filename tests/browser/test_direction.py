"""Hebrew and Arabic text keeps its own direction, and its place in a sentence."""

from tests.browser.hands import PHONE
from tests.server.test_pages import ARABIC, FLOOD, HEBREW, pack_with

LEFT_EDGE_OF = """(element, text) => {
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!nodes.nextNode().data.includes(text));
    const [range, start] = [new Range(), nodes.currentNode.data.indexOf(text)];
    range.setStart(nodes.currentNode, start);
    range.setEnd(nodes.currentNode, start + text.length);
    return range.getBoundingClientRect().left;
}"""


def left_to_right(element, *texts):
    return sorted(texts, key=lambda text: element.evaluate(LEFT_EDGE_OF, text))


def test_names_keep_their_order_in_a_sentence(person):
    host, spectator = person(), person()
    table = host.new_table("draftosaurus", ["me"] * 3, names=[HEBREW, ARABIC, "Cy"])
    spectator.go(table)
    prompt = spectator.page.locator("#question")
    assert left_to_right(prompt, "Cy", ARABIC, HEBREW) == [HEBREW, ARABIC, "Cy"]


def test_a_cards_name_ends_at_its_left(person, tmp_path):
    (tmp_path / "pack.toml").write_text(pack_with(FLOOD), encoding="utf-8")
    player = person(PHONE)
    player.new_table("preppers", ["me", "greedy"], pack=tmp_path / "pack.toml")
    player.touch(player.page.locator("[data-tab=scenarios]"))
    poster = player.page.locator("#board h3", has_text=FLOOD)
    assert left_to_right(poster, FLOOD[0], "!") == ["!", FLOOD[0]]
