"""Notices by mail, through a real SMTP server."""

import email
import email.policy

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client

from game.accounts.guests import create_guest
from game.races import lobby
from tests.accounts.visitors import member
from tests.notices.causes import challenge, run
from tools.harness.players import room
from tools.harness.processes import free_port


class Mailbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.answer


@pytest.fixture
def mailbox(settings):
    server = Controller(box := Mailbox(), "127.0.0.1", free_port(), server_hostname="localhost")
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    server.start()
    yield box
    server.stop()


@pytest.fixture
def reader(db, client, mailbox, clock):
    zoe = member("Zoé")
    EmailAddress.objects.create(user=zoe, email="zoe@example.org", verified=True)
    client.force_login(zoe)
    client.post("/notices/", {"offered": "mail", "mail": ["challenges", "turns"]})
    return zoe


def test_a_burst_is_one_mail_in_which_names_stay_text(ann, reader, mailbox, deliver):
    race, guest = room(reader, days=3), create_guest()
    lobby.join(race.pk, guest.pk, "<b>O'Neill&")
    challenge(ann, reader)
    run(race, guest)
    deliver()
    [mail] = mailbox
    assert (mail["To"], mail["Subject"]) == (
        "zoe@example.org",
        "<b>O'Neill& (guest) has played, and 1 more",
    )
    text, page = (mail.get_body([kind]).get_content() for kind in ("plain", "html"))
    assert "<b>O'Neill& (guest) has played" in text
    assert f"http://testserver/races/{race}/" in text
    assert "&lt;b&gt;O&#x27;Neill&amp; (guest) has played" in page
    assert f"{ann} challenges you" in page


def test_one_click_unsubscribes_and_opening_the_link_does_not(
    ann, bob, cy, reader, mailbox, deliver
):
    challenge(ann, reader, days=1)
    deliver()
    assert mailbox[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, provider = mailbox[0]["List-Unsubscribe"].strip("<>"), Client(enforce_csrf_checks=True)
    assert "Stop these notifications?" in provider.get(link).text
    race = challenge(bob, reader, days=1).race
    deliver(minutes=5)
    assert len(mailbox) == 2
    challenge(cy, reader, days=1)
    assert "have been stopped" in provider.post(link, {"List-Unsubscribe": "One-Click"}).text
    run(race, bob)
    deliver(minutes=5)
    assert len(mailbox) == 2


def test_nothing_goes_to_an_address_that_is_not_confirmed(ann, reader, client, mailbox, deliver):
    EmailAddress.objects.update(verified=False)
    challenge(ann, reader)
    deliver()
    assert mailbox == []
    assert "a confirmed address" in client.post("/notices/mail/", {"topics": "results"}).text
    assert "results" not in [name for name, on in reader.destinations.get().choices.items() if on]


@pytest.mark.parametrize(("answer", "tries"), [("451 Later", 2), ("554 No zoe@example.org", 1)])
def test_only_a_passing_refusal_is_tried_again(
    ann, reader, mailbox, deliver, caplog, answer, tries
):
    mailbox.answer = answer
    challenge(ann, reader, days=1)
    deliver()
    mailbox.answer = "250 OK"
    deliver(minutes=10)
    assert len(mailbox) == tries
    [warning] = [record for record in caplog.records if record.name.startswith("game.")]
    assert warning.getMessage().endswith(f"the mail server: code {answer[:3]}")
