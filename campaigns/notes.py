"""A field for a few paragraphs."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

MOST = 10_000


class Notes(forms.CharField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, widget=forms.Textarea({"rows": 4}))

    def to_python(self, value: Any) -> str:
        # As in `Text`, but lines are kept.
        text = re.sub(
            "[\x00-\x09\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]",
            " ",
            "\n".join((value or "").splitlines()),
        )
        if len(text) > MOST:
            raise ValidationError(f"“{self.label}” takes up to {MOST:,} characters.")
        return text.strip()
