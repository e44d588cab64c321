import json
import re

from playwright.sync_api import expect

from game.accounts.guests import create_guest
from game.accounts.models import User
from tests.accounts.visitors import PASSWORD, member
from tests.e2e.solo_table import expect_stored, press
from tests.support.accessibility import serious_violations
from tests.support.tables import PORTRAIT
from tools.harness import winning
from tools.harness.players import account, game_in, running_race


def test_a_guest_signs_up_in_mid_race_and_plays_on_in_both_tabs(site, visit):
    guest = create_guest()
    race = running_race(guest, account())
    path = race.get_absolute_url()
    table = visit(site, path, guest)
    expect_stored(table, 0)
    press(table, winning.ACTIONS[0])
    expect_stored(table, 1)

    form = table.context.new_page()
    form.goto(path)
    form.locator(".nav-account").click()
    form.get_by_role("navigation", name="Site").get_by_role("link", name="Sign in").click()
    form.get_by_role("link", name="Create an account").click()
    form.get_by_label("Name").fill("Anaïs")
    form.get_by_label("Password", exact=True).fill(PASSWORD)
    form.get_by_role("button", name="Create my account").click()
    expect(form).to_have_url(path)

    for moves, tab in enumerate((table, form), start=1):
        expect(tab.locator(".nav-account")).to_have_text("Anaïs")
        expect_stored(tab, moves)
        press(tab, winning.ACTIONS[moves])
        expect_stored(tab, moves + 1)
    assert game_in(race, User.objects.get(username="Anaïs")).entries.count() == 3


def test_an_accounts_life_in_french_on_a_phone_with_every_page_accessible(new_site, visit):
    site = new_site(EMAIL_URL="consolemail://")
    member("Hélène")
    page = visit(site, "/accounts/signup/", locale="fr-FR", **PORTRAIT)

    def arrive_at(heading):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert serious_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def submit(button, **fields):
        for name, value in fields.items():
            page.locator(f"main [name={name}]").fill(value)
        page.get_by_role("button", name=button).click()

    def follow_mailed_link():
        page.goto(re.findall(r"^http://\S+", site.log.read_text(), re.MULTILINE)[-1])

    submit("Créer mon compte", username="HÉLÈNE", password1=PASSWORD)
    expect(page.get_by_text("Ce nom est déjà pris.")).to_be_visible()
    arrive_at("Créer un compte")
    page.get_by_role("main").get_by_role("link", name="Se connecter").click()
    arrive_at("Se connecter")
    submit("Se connecter", login="hélène", password=PASSWORD)
    expect(page).to_have_url("/")

    page.goto("/accounts/")
    arrive_at("Votre compte")
    page.get_by_role("link", name="Adresse e-mail").click()
    submit("Utiliser cette adresse", email="helene@example.org", password=PASSWORD)
    expect(page.get_by_text("Non confirmée")).to_be_visible()
    arrive_at("Adresse e-mail")
    follow_mailed_link()
    arrive_at("Confirmer votre adresse")
    submit("Confirmer")
    expect(page.get_by_text("Votre adresse e-mail est confirmée.")).to_be_visible()
    page.goto("/accounts/password/change/")
    arrive_at("Changer de mot de passe")
    page.goto("/accounts/logout/")
    arrive_at("Se déconnecter")
    submit("Se déconnecter")
    expect(page).to_have_url("/")

    page.goto("/accounts/password/reset/")
    arrive_at("Réinitialiser votre mot de passe")
    submit("Envoyer le lien", email="helene@example.org")
    arrive_at("Consultez vos e-mails")
    follow_mailed_link()
    arrive_at("Choisir un nouveau mot de passe")
    submit("Changer mon mot de passe", password1="un autre secret")
    expect(page.get_by_text("Votre mot de passe a été modifié.")).to_be_visible()

    page.goto("/accounts/delete/")
    arrive_at("Supprimer votre compte")
    with page.expect_download() as download:
        submit("Télécharger vos données")
    assert json.loads(download.value.path().read_bytes())["account"]["name"] == "Hélène"
    submit("Supprimer mon compte", password="un autre secret")
    expect(page.get_by_text("Votre compte a été supprimé.")).to_be_visible()
    page.goto("/accounts/inactive/")
    arrive_at("Ce compte est banni")
