"""Draftosaurus' score pad, by tapping."""

import json

from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.helpers import FIXTURES


def test_a_table_is_tapped_into_the_score_pad_on_a_phone(person):
    scorer = person(PHONE)
    page = scorer.page
    scorer.go("/")
    scorer.press("Score pad", "link")
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Player 2").fill("<b>Zoë")
    zoos = json.loads((FIXTURES / "tables/draftosaurus.json").read_text(encoding="utf-8"))["zoos"]
    for seat, zoo in enumerate(zoos):
        page.locator("#pad-seats button").nth(seat).tap()
        placed = [(pen, each) for pen, dinosaurs in zoo.items() for each in dinosaurs]
        for count, (pen, species) in enumerate(placed):
            expect(page.locator("#pad-seats [aria-current=true]")).to_contain_text(
                f"{count} placed"
            )
            page.locator(f"#stack-{species}").tap()
            page.locator(f"[data-move^='put '][data-move*=' {pen} ']:visible").tap()
    verdict = "<b>Zoë wins with 42 points."
    expect(page.locator("#pad-result h2")).to_have_text(verdict)
    assert scorer.faults() == []
    scorer.press("Take dinosaurs back")
    scorer.press("Take the Stegosaurus back from King of the Jungle")
    expect(page.locator("#pad-result h2")).to_contain_text("So far")
    scorer.press("Undo")
    expect(page.locator("#pad-result h2")).to_have_text(verdict)
    page.reload()
    expect(page.locator("#pad-result h2")).to_have_text(verdict)
