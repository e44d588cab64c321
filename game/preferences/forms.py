from collections.abc import Collection

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class PreferencesForm(forms.Form):
    theme = forms.ChoiceField(
        label=_("Theme"),
        widget=forms.RadioSelect,
        choices=[("system", _("Automatic")), ("light", _("Light")), ("dark", _("Dark"))],
    )
    animation = forms.ChoiceField(
        label=_("Animation"),
        widget=forms.RadioSelect,
        choices=[
            ("off", pgettext_lazy("animation", "None")),
            ("fast", pgettext_lazy("animation", "Fast")),
            ("normal", pgettext_lazy("animation", "Normal")),
            ("slow", pgettext_lazy("animation", "Slow")),
        ],
    )
    language = forms.ChoiceField(
        label=_("Language"),
        widget=forms.RadioSelect,
        choices=[("auto", _("Automatic")), ("en", "English"), ("fr", "Français")],
    )
    four_colour = forms.BooleanField(label=_("Four-colour deck"), required=False)
    sound = forms.BooleanField(label=_("Sound"), required=False)
    left_handed = forms.BooleanField(label=_("Left-handed layout"), required=False)
    hide_timer = forms.BooleanField(label=_("Hide the timer"), required=False)
    warn_before_deal = forms.BooleanField(
        label=_("Ask before dealing while a useful move remains"),
        help_text=_("Never in a race."),
        required=False,
    )

    def narrow_to(self, names: Collection[str]) -> None:
        """Leave the other settings alone. Otherwise a box that is missing is a box unticked."""
        self.fields = {name: field for name, field in self.fields.items() if name in names}
