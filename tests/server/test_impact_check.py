"""The editor's ranking of a pack's components."""

import pytest

from tests.lab.studies import even_preppers
from tests.server.tabs import imported


@pytest.mark.slow
@pytest.mark.compiled
def test_a_check_names_the_strongest_component_and_leads_to_the_whole_ranking(browser):
    owner = browser()
    pack = even_preppers(2, planted="Planted").encode()
    address = imported(owner, pack).headers["location"].partition("?")[0]
    waiting = owner.client.get(f"{address}/report?impact=true", follow_redirects=True).text
    assert f'data-awaits="{address}/balance?wait=5&amp;impact=true"' in waiting
    while "data-awaits" in (page := owner.get(f"{address}/balance?wait=10&impact=true").text):
        pass
    assert "The strongest scenario is Planted" in page
    assert f'href="{address}/report?impact=true"' in page
    assert "What each category is worth" in owner.get(f"{address}/report?impact=true").text
