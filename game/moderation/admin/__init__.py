"""The admin holds only these pages. None shows a deal, so none can give away a secret one."""

from importlib import import_module

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy
from django.views.generic import RedirectView
from django_tasks_db.models import DBTaskResult

from game.accounts.models import User
from game.analysis.models import Variation
from game.arenas.models import Arena, ArenaRemark
from game.clubs.models import Club
from game.holds.models import Screening
from game.moderation.admin.arenas import ArenaAdmin, ReportedArenaLineAdmin
from game.moderation.admin.chat import ReportedLineAdmin
from game.moderation.admin.clubs import ClubAdmin
from game.moderation.admin.fair_play import HeldResultAdmin, ReportAdmin
from game.moderation.admin.nicknames import ReportedNicknameAdmin
from game.moderation.admin.players import PlayerAdmin
from game.moderation.admin.results import ResultAdmin
from game.moderation.admin.site_settings import HostPageAdmin, SiteSettingsAdmin
from game.moderation.admin.variations import ReportedNoteAdmin
from game.moderation.models import Report, ReportedLine, ReportedNickname
from game.play.models import Result
from game.site_settings.current import site_name
from game.site_settings.models import HostPage, SiteSettings

admin.site.site_header = admin.site.site_title = lazy(site_name, str)()
admin.site.index_title = gettext_lazy("What needs doing")
# Staff sign in on the site's own form, since the admin's does not limit wrong passwords.
_enter = RedirectView.as_view(pattern_name="admin:index")
admin.site.login = secure_admin_login(_enter)  # type: ignore[method-assign]

admin.site.register(SiteSettings, SiteSettingsAdmin)
admin.site.register(HostPage, HostPageAdmin)
admin.site.register(User, PlayerAdmin)
admin.site.register(Result, ResultAdmin)
admin.site.register(Screening, HeldResultAdmin)
admin.site.register(Report, ReportAdmin)
admin.site.register(ReportedLine, ReportedLineAdmin)
admin.site.register(ReportedNickname, ReportedNicknameAdmin)
admin.site.register(Variation, ReportedNoteAdmin)
admin.site.register(Club, ClubAdmin)
admin.site.register(Arena, ArenaAdmin)
admin.site.register(ArenaRemark, ReportedArenaLineAdmin)

# Libraries add pages of their own, and a task's arguments or traceback could hold a seed.
for _module, _model in [
    ("allauth.account.admin", EmailAddress),
    ("allauth.mfa.admin", Authenticator),  # which would show the secrets of second factors
    ("django_tasks_db.admin", DBTaskResult),
]:
    import_module(_module)
    admin.site.unregister(_model)
