"""Draftosaurus' score sheet at the end of a full year."""

import re

from playwright.sync_api import expect

import gamenight
from tests.browser.hands import SMALL_PHONE
from tests.helpers import played


def test_a_full_years_sheet_has_both_zoos_with_subtotals_and_keeps_its_headings_in_view(person):
    match = played(gamenight.load("draftosaurus", 5, side="year").start(1), "random", 1)
    player = person(SMALL_PHONE)
    player.open_match(match)
    page, sheet = player.page, player.page.locator("#ending .sheet")
    subtotals = [
        [int(each) for each in row.locator("td").all_inner_texts()]
        for row in sheet.locator(".subtotal").all()
    ]
    assert [
        summer + winter for summer, winter in zip(*subtotals, strict=True)
    ] == match.result.scores
    expect(page.locator("#ending .small-zoo")).to_have_count(2 * 5)
    king = sheet.get_by_role("row", name="King of the Jungle")
    expect(king.locator("use")).to_have_attribute("href", re.compile("#crown$"))
    sheet.locator("tbody tr").last.evaluate("row => row.scrollIntoView({ block: 'center' })")
    for name in sheet.locator("thead bdi").all():
        expect(name).to_be_in_viewport(ratio=1)
        expect(name).to_have_css("writing-mode", "horizontal-tb")
    assert player.faults() == []
