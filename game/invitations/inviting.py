"""Who may come to a private site: its staff, and whoever has opened the invitation link."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.batches import KEYS_IN_A_QUERY
from game.internals.prepared import prepared
from game.invitations.models import Invitee
from game.site_settings.current import current_site


def may_come(player_pk: int | None) -> bool:
    return not current_site().private or bool(player_pk and _if_invited(player_pk))


@prepared
def _if_invited(player_pk: int) -> QuerySet[User, int]:
    invited = Exists(Invitee.objects.filter(player=OuterRef("pk")))
    return User.objects.filter(invited | Q(is_staff=True), pk=player_pk).values_list(
        "pk", flat=True
    )


def let_in(*player_pks: int) -> None:
    invitees = [Invitee(player_id=pk) for pk in player_pks]
    Invitee.objects.bulk_create(invitees, KEYS_IN_A_QUERY, ignore_conflicts=True)


def let_in_every_account() -> None:
    let_in(*User.objects.filter(is_guest=False).values_list("pk", flat=True))


@receiver(guest_adopted)
def pass_invitation_on(guest: User, account: User, **_: object) -> None:
    if Invitee.objects.filter(player=guest).exists():
        let_in(account.pk)


@receiver(data_requested)
def export_invitation(account: User, **_: object) -> dict[str, object]:
    invitee = Invitee.objects.filter(player=account).first()
    return {"invited_at": invitee and invitee.invited_at}
