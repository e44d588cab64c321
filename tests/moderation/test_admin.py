import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.play.models import Deal
from game.races import chat
from game.races.models import Remark
from tests.accounts.visitors import PASSWORD, member, signed_in_as
from tools.harness import winning
from tools.harness.players import game_in, play, room, running_race, solo_game

pytestmark = pytest.mark.django_db(transaction=True)

PLAYERS, RESULTS = "/admin/accounts/user/", "/admin/play/result/"
HELD, REPORTS = "/admin/holds/screening/", "/admin/moderation/reportedline/"
NICKNAMES = "/admin/moderation/reportednickname/"


@pytest.fixture(autouse=True)
def boss(client):
    client.force_login(account := member("Boss", is_staff=True, is_superuser=True))
    return account


@pytest.fixture
def zoe():
    return member("Zoé")


def act(client, page, action, *rows):
    form = {"action": action, "_selected_action": [row.pk for row in rows]}
    assert client.post(page, form).status_code == 302


def win(player):
    game = solo_game(player)
    play(game, winning.ACTIONS)
    return game.result


def is_on_the_table(player):
    return player.username in Client().get("/leaderboards/").text


def rename(client, player, name):
    return client.post(f"{PLAYERS}{player.pk}/change/", {"username": name})


def test_a_voided_result_leaves_the_table_until_it_is_restored(client, zoe, boss):
    result = win(zoe)
    assert is_on_the_table(zoe)
    act(client, RESULTS, "void", result)
    assert not is_on_the_table(zoe)
    assert (LogEntry.objects.get().user, LogEntry.objects.get().change_message) == (boss, "Voided.")
    act(client, RESULTS, "restore", result)
    assert is_on_the_table(zoe)


def test_a_ban_signs_out_forfeits_and_delists_until_it_is_lifted(client, zoe):
    win(zoe)
    race, hers = running_race(zoe, member("Noël")), Client()
    hers.force_login(zoe)
    act(client, PLAYERS, "ban", zoe)
    assert not signed_in_as(hers)
    assert game_in(race, zoe).outcome == "forfeited"
    assert not is_on_the_table(zoe)
    act(client, PLAYERS, "unban", zoe)
    assert is_on_the_table(zoe)


def test_a_new_name_obeys_the_sign_up_rules(client, zoe):
    member("Noël")
    for name in ("NOËL", "Guest7", "a+b"):
        page = rename(client, zoe, name)
        assert page.context["adminform"].form.errors["username"]
    for name in ("ZOÉ", "Élise"):
        rename(client, zoe, name)
        assert User.objects.get_by_natural_key(name.lower()).username == name
    assert "Élise" in client.get(PLAYERS, {"q": "ÉLI"}).text


def test_deleting_from_the_admin_leaves_nobody_waiting(client, zoe):
    race = running_race(zoe, member("Noël"))
    game = game_in(race, zoe)
    client.post(f"{PLAYERS}{zoe.pk}/delete/", {"post": "yes"})
    game.refresh_from_db()
    assert (game.player, game.outcome) == (None, "forfeited")


def test_reported_chat_is_listed_as_text_and_can_be_removed_or_let_be(client, zoe):
    race = room(zoe)
    for text in ("<script>rude</script>", "harmless", "unreported"):
        chat.say(race.pk, zoe.pk, text)
    rude, harmless, unreported = Remark.objects.order_by("pk")
    chat.report(race.pk, rude.pk)
    chat.report(race.pk, harmless.pk)
    page = client.get(REPORTS).text
    assert "&lt;script&gt;rude" in page
    assert "unreported" not in page
    act(client, REPORTS, "remove", rude)
    act(client, REPORTS, "keep", harmless)
    assert set(Remark.objects.all()) == {harmless, unreported}
    assert not client.get(REPORTS).context["cl"].result_count


def test_no_page_or_filter_gives_away_a_secret_seed_or_solution(client, pace_checked, zoe):
    race = running_race(zoe, create_guest())
    Deal.objects.update(solution={"the-way-to-win": 1})
    chat.say(race.pk, zoe.pk, "hello")
    chat.report(race.pk, Remark.objects.get().pk)
    play(game_in(race, zoe), winning.ACTIONS)
    assert Deal.objects.get().secret

    paths = ["/admin/"]
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        paths.append(listing)
        for pk in model.objects.values_list("pk", flat=True):
            paths += [f"{listing}{pk}/change/", f"{listing}{pk}/history/"]
    assert {path for path in paths if path.count("/") == 4} == {
        *(PLAYERS, RESULTS, HELD, REPORTS, NICKNAMES, "/admin/auth/group/"),
        *("/admin/clubs/club/", "/admin/moderation/report/"),
        *("/admin/arenas/arena/", "/admin/arenas/arenaremark/", "/admin/analysis/variation/"),
        *("/admin/site_settings/sitesettings/", "/admin/site_settings/hostpage/"),
    }
    for path in [*paths, f"{PLAYERS}{zoe.pk}/delete/"]:
        page = client.get(path, follow=True)
        assert page.status_code == 200
        assert winning.SEED not in page.text
        assert "the-way-to-win" not in page.text
    for page, route in [
        (RESULTS, "game"),
        (HELD, "result__game"),
        (REPORTS, "race"),
        (PLAYERS, "games"),
    ]:
        assert client.get(page, {f"{route}__deal__seed__startswith": "s"}).status_code == 400


def test_a_moderator_can_neither_touch_staff_nor_make_any(boss, zoe):
    moderator, theirs = member("Mo", is_staff=True), Client()
    moderator.user_permissions.add(Permission.objects.get(codename="change_user"))
    theirs.force_login(moderator)
    act(theirs, PLAYERS, "ban", boss, moderator, zoe)
    assert list(User.objects.filter(is_active=False)) == [zoe]
    assert theirs.get(f"{PLAYERS}{boss.pk}/password/").status_code == 403
    theirs.post(f"{PLAYERS}{zoe.pk}/change/", {"username": "Zoë", "is_superuser": "on"})
    assert not User.objects.get(username="Zoë").is_superuser
    assert theirs.get(RESULTS).status_code == 403


def test_the_admin_is_entered_by_the_throttled_form_and_only_by_staff(zoe):
    visitor = Client()
    assert visitor.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    visitor.force_login(zoe)
    assert visitor.get("/admin/", follow=True).status_code == 403


def test_a_moderator_cannot_try_passwords_at_the_admins_own_form(boss):
    theirs = Client()
    theirs.force_login(member("Mo", is_staff=True))
    answer = theirs.post("/admin/login/", {"username": "Boss", "password": PASSWORD})
    assert (answer.url, signed_in_as(theirs)) == ("/admin/", "Mo")


def test_results_are_found_by_any_spelling_of_a_name_or_by_a_games_id(client, zoe):
    def found(term):
        return list(client.get(RESULTS, {"q": term}).context["cl"].result_list)

    hers, other = win(zoe), win(member("Zoe"))
    for term in ("Zoé", " zoé ", "ZOE\u0301", "\uff3aoé", hers.game.public_id):
        assert found(term) == [hers]
    assert found("zo") == []
    assert found("") == [other, hers]


@pytest.mark.parametrize("by_themselves", [True, False])
def test_a_deleted_moderators_deeds_stay_in_the_log_under_no_name(client, boss, zoe, by_themselves):
    moderator, theirs = member("Morgane", is_staff=True, is_superuser=True), Client()
    theirs.force_login(moderator)
    act(theirs, PLAYERS, "ban", zoe)
    if by_themselves:
        theirs.post("/accounts/delete/", {"password": PASSWORD})
    else:
        client.post(f"{PLAYERS}{moderator.pk}/delete/", {"post": "yes"})
    assert set(client.get(PLAYERS).context["cl"].result_list) == {boss, zoe}
    history = client.get(f"{PLAYERS}{zoe.pk}/history/").text
    assert "Banned." in history
    assert f"deleted#{moderator.pk}" in history
    assert "Morgane" not in history


def test_an_action_that_cannot_be_undone_asks_first(client, zoe):
    race = room(zoe)
    chat.say(race.pk, zoe.pk, "<b>rude</b>")
    line = Remark.objects.get()
    chat.report(race.pk, line.pk)
    assert 'name="ask_first"' in client.get(REPORTS).text
    form = {"action": "remove", "_selected_action": line.pk, "ask_first": "True"}
    question = client.post(REPORTS, form).text
    assert "&lt;b&gt;rude" in question
    assert 'value="Remove these lines"' in question
    assert "ask_first" not in question
    assert Remark.objects.exists()
