"""A passkey and an authenticator app, written from their standards, for Django's test client."""

import json
import secrets
import time
from base64 import b32decode
from hashlib import sha256

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    Aaguid,
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

from tests.accounts.visitors import PASSWORD

ADD, SIGN_IN = "/accounts/passkeys/add/", "/accounts/login/passkey/"
TURN_ON, ENTER_CODE = "/accounts/second-factor/on/", "/accounts/login/code/"
FLAG = AuthenticatorData.FLAG


def confirm_password(client):
    assert client.post("/accounts/password/confirm/", {"password": PASSWORD}).status_code == 302


class Passkey:
    def __init__(self):
        self.key, self.id = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)

    def add(self, client, name="My phone"):
        confirm_password(client)
        options = client.get(ADD).context["options"]
        self.handle = options["user"]["id"]
        public = ES256.from_cryptography_key(self.key.public_key())
        attested = AttestedCredentialData.create(Aaguid.NONE, self.id, public)
        data = self._data("testserver", FLAG.UP | FLAG.UV | FLAG.AT, attested)
        credential = self._credential(
            clientDataJSON=self._client_data("create", options, "testserver"),
            attestationObject=AttestationObject.create("none", data, {}),
        )
        return client.post(ADD, {"name": name, "credential": credential}, follow=True)

    def answer(self, client, *, unlocked=True, site="testserver"):
        asked = client.get(SIGN_IN, headers={"Accept": "application/json"}).json()
        client_data = self._client_data("get", asked["request_options"]["publicKey"], site)
        data = self._data(site, FLAG.UP | FLAG.UV if unlocked else FLAG.UP)
        signature = self.key.sign(data + client_data.hash, ec.ECDSA(hashes.SHA256()))
        return self._credential(
            clientDataJSON=client_data, authenticatorData=data, signature=signature
        )

    def sign_in(self, client, **fields):
        return client.post(SIGN_IN, {"credential": self.answer(client), **fields})

    def _data(self, site, flags, attested=b""):
        return AuthenticatorData.create(sha256(site.encode()).digest(), flags, 0, attested)

    def _client_data(self, kind, options, site):
        return CollectedClientData.create(
            f"webauthn.{kind}", options["challenge"], f"https://{site}"
        )

    def _credential(self, **parts):
        response = {name: websafe_encode(part) for name, part in parts.items()}
        ids = dict.fromkeys(("id", "rawId"), websafe_encode(self.id))
        return json.dumps(
            {**ids, "type": "public-key", "response": response | {"userHandle": self.handle}}
        )


def app_code(secret):
    return TOTP(b32decode(secret), 6, hashes.SHA1(), 30).generate(time.time()).decode()


def turn_on_second_factor(client):
    """Returns the app's secret and the recovery codes."""
    confirm_password(client)
    secret = client.get(TURN_ON).context["form"].secret
    shown = client.post(TURN_ON, {"code": app_code(secret)}, follow=True)
    return secret, shown.context["unused_codes"]
