"""Our compiler gives a template the meaning that Jinja's own does."""

from types import SimpleNamespace

import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError
from markupsafe import Markup

from gamenight.server.pages.templating import Templates

VARIABLES = {
    "card": {"name": "<a>", "items": 3, "none": None, "tile": SimpleNamespace(name='"b"')},
    "safe": Markup("<i>"),
}
PAIR = "{% macro pair(a, b='&') %}<b>{{ a }}{{ b }}{% endmacro %}"


@pytest.mark.parametrize(
    "source",
    [
        "{{ card.name }} {{ card.tile.name }} {{ card.none }} {{ safe }} {{ 1.5 + card['items'] }}",
        "{{ card.items()|length }} {{ card.get('x', card.tile.name) }} {{ safe ~ card.name }}",
        "{{ card.x is defined }} {{ card.tile.x|default('<') }} {% set unused = card.x %}",
        "{% for each in [card, card.tile] if each.name > '#' %}{{ each.name }}{% endfor %}",
        PAIR + "{{ pair(card.name, safe) }} {{ pair(1) }} {{ pair(b=pair(2, 3), a=card.name) }}",
        "{% macro b() %}({{ caller() }}){% endmacro %}{% call b() %}{{ card.name }}{% endcall %}",
        "{% macro all() %}{{ varargs|join }}{% endmacro %}{{ all(card.name, 2) }}",
        "{% autoescape false %}{{ card.name }}{% endautoescape %}",
    ],
)
def test_a_template_draws_what_jinja_would(source):
    jinja = Environment(autoescape=True, undefined=StrictUndefined)
    expected = jinja.from_string(source).render(VARIABLES)
    assert Templates().from_string(source).render(VARIABLES) == expected


@pytest.mark.parametrize("source", ["{{ card.price }}", "{{ card.tile.price.x }}", "{{ price.x }}"])
def test_something_missing_is_named(source):
    with pytest.raises(UndefinedError, match="price"):
        Templates().from_string(source).render(VARIABLES)
