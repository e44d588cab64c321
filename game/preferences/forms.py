from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# A post without `only` always saves these, and a missing checkbox counts as unticked. Any other
# setting is saved only if it is sent, so the page puts a hidden "false" before its checkbox.
ALWAYS_SET = frozenset(
    {"theme", "animation", "language"}
    | {"four_colour", "sound", "left_handed", "hide_timer", "warn_before_deal"}
)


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
    felt = forms.ChoiceField(
        label=_("Felt"),
        widget=forms.RadioSelect,
        choices=[
            ("green", pgettext_lazy("felt", "Green")),
            ("blue", pgettext_lazy("felt", "Blue")),
            ("wine", pgettext_lazy("felt", "Wine")),
            ("slate", pgettext_lazy("felt", "Slate")),
            ("walnut", pgettext_lazy("felt", "Walnut")),
        ],
    )
    back = forms.ChoiceField(
        label=pgettext_lazy("of cards", "Backs"),
        widget=forms.RadioSelect,
        choices=[
            ("web", pgettext_lazy("card back", "Web")),
            ("lattice", pgettext_lazy("card back", "Lattice")),
            ("waves", pgettext_lazy("card back", "Waves")),
            ("sunburst", pgettext_lazy("card back", "Sunburst")),
            ("moon", pgettext_lazy("card back", "Moon")),
        ],
    )
    large_print = forms.BooleanField(label=_("Large print"), required=False)
    dimming = forms.BooleanField(label=_("Dim cards that cannot move"), required=False)
    four_colour = forms.BooleanField(label=_("Four-colour deck"), required=False)
    sound = forms.BooleanField(label=_("Sound"), required=False)
    left_handed = forms.BooleanField(label=_("Left-handed layout"), required=False)
    hide_timer = forms.BooleanField(label=_("Hide the timer"), required=False)
    warn_before_deal = forms.BooleanField(
        label=_("Ask before dealing while a useful move remains"),
        help_text=_("Never in a race."),
        required=False,
    )
    list_solo_games = forms.BooleanField(
        label=_("Let others find and watch my solo games"),
        help_text=_("Otherwise, only someone who has a game’s link can watch it live."),
        required=False,
    )
