"""What draws the forms' widgets."""

from django.forms.renderers import Jinja2
from django.template.backends import jinja2
from django.utils.functional import cached_property
from django.utils.html import conditional_escape


class Renderer(Jinja2):
    """Jinja2 for its speed, with Django's escapes: a quotation mark stays `&quot;`, as released."""

    @cached_property
    def engine(self) -> jinja2.Jinja2:
        engine = super().engine
        assert isinstance(engine, jinja2.Jinja2)
        engine.env.finalize = conditional_escape
        return engine
