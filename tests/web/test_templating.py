"""The short cuts that we take through Jinja change nothing that a page says."""

import jinja2
import pytest
from markupsafe import Markup

from closecall.rules.chase import Distance
from closecall.web.templating import kept, templates

SOURCE = """
{% macro bold(text, mark="!") %}<b title="{{ text }}">{{ text }}{{ mark }}</b>{% endmacro %}
{% macro framed() %}<p>{{ caller(value) }}</p>{% endmacro %}
{{ value }} {{ "<" ~ value }} {{ value if false }}
{% for one in [value] %}{{ bold(one, mark=loop.index) }}{% endfor %}
{% call(inner) framed() %}{{ bold(inner) }}{% endcall %}
"""
VALUES = ["<i>\"a\" & 'b'", Markup("<i>\"a\" & 'b'"), "<" * 500, 1, True, 1.0, None, Distance.LONG]


@pytest.mark.parametrize("values", [VALUES, VALUES[::-1]])
def test_every_value_is_drawn_as_plain_jinja_draws_it(values):
    plain = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    for value in values:
        expected = plain.from_string(SOURCE).render(value=value)
        assert templates.from_string(SOURCE).render(value=value) == expected


def test_text_is_never_given_the_drawing_that_was_kept_for_the_same_markup():
    say = templates.from_string("{% macro say(it) %}{{ it }}{% endmacro %}").module.say
    assert kept(say, Markup("<i>")) == "<i>"
    assert kept(say, "<i>") == "&lt;i&gt;"


@pytest.mark.parametrize("source", ["{{ missing }}", "{{ 'text'.missing }}"])
def test_a_misspelt_name_is_an_error(source):
    with pytest.raises((jinja2.UndefinedError, AttributeError), match="missing"):
        templates.from_string(source).render()
