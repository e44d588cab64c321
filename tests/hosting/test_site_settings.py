from email.header import decode_header, make_header
from email.utils import parseaddr

import pytest
from django.core import mail
from django.test import Client

from game.site_settings import current
from game.site_settings.models import HostPage
from tests.accounts.visitors import member

NAME = "L’École <b> & co"
ESCAPED = "L’École &lt;b&gt; &amp; co"
FRENCH = {"Accept-Language": "fr"}


def test_the_name_is_on_pages_previews_the_installed_app_and_the_admin(
    client, administrator, choose
):
    paths = ("/rules/", "/preview-en.png", "/service-worker.js")
    before = [client.get(path).content for path in paths]
    choose(name=NAME)
    assert all(client.get(path).content != old for path, old in zip(paths, before, strict=True))
    for page in (client.get("/"), client.get("/offline/"), administrator.get("/admin/")):
        assert ESCAPED in page.text.partition("<title>")[2].partition("</title>")[0]
        assert "<b>" not in page.text
    assert f'"og:site_name" content="{ESCAPED}"' in client.get("/rules/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["short_name"]) == (NAME, NAME)


@pytest.mark.parametrize(
    ("sender", "shown"), [("Spider <a@example.org>", NAME), ("Mum <a@example.org>", "Mum")]
)
def test_the_name_is_in_mail(client, choose, settings, sender, shown):
    settings.DEFAULT_FROM_EMAIL = sender
    choose(name=NAME)
    member("Zoé", email="zoe@example.org")
    client.post("/accounts/password/reset/", {"email": "zoe@example.org"})
    [sent] = mail.outbox
    assert (sent.subject, NAME in sent.body) == (f"Reset your {NAME} password", True)
    assert ESCAPED in sent.alternatives[0].content
    name, address = parseaddr(sent.message()["From"])
    assert (str(make_header(decode_header(name))), address) == (shown, "a@example.org")


def test_a_name_is_one_line(administrator):
    page = administrator.get("/admin/site_settings/sitesettings/").url
    answer = administrator.post(page, {"name": "a\nBcc: b", "access": "anyone"})
    assert set(answer.context["adminform"].form.errors) == {"name"}


def test_the_notice_is_on_every_page_in_the_readers_language_or_else_the_other(client, choose):
    choose(notice_en="Back at **six**", contact="Ann, ann@example.org")
    assert "Back at <strong>six</strong>" in client.get("/play/", headers=FRENCH).text
    assert "mailto:ann@example.org" in client.get("/about/").text
    choose(notice_en="Back", notice_fr="Retour")
    assert ">Retour<" in client.get("/rules/", headers=FRENCH).text
    choose()
    assert "site-notice" not in client.get("/rules/").text


def test_a_hosts_page_is_markdown_with_no_html_and_is_in_every_footer(client, administrator):
    text = "# Be kind\n\n<script>x</script> [a](javascript:x) [b](/rules/)"
    page = {"slug": "house", "title_en": "House rules", "text_en": text, "title_fr": "Règlement"}
    administrator.post("/admin/site_settings/hostpage/add/", page)
    current.refresh()
    shown = client.get("/pages/house/", headers=FRENCH).text
    assert "<h1>Règlement</h1>" in shown
    assert '&lt;script&gt;x&lt;/script&gt; [a](javascript:x) <a href="/rules/">b</a>' in shown
    assert '<a href="/pages/house/">House rules</a>' in client.get("/leaderboards/").text
    administrator.post("/admin/site_settings/hostpage/add/", {"slug": "untitled"})
    assert HostPage.objects.count() == 1


def test_a_change_shows_as_soon_as_it_commits(db, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        HostPage.objects.create(slug="a", title_en="A")
    assert [page.slug for page in current.host_pages()] == ["a"]


def test_a_moderator_cannot_change_them(db):
    browser = Client()
    browser.force_login(member("Mod", is_staff=True))
    assert browser.get("/admin/site_settings/sitesettings/", follow=True).status_code == 403
