"""Passkeys for any account, and a second factor for moderators, built on `allauth.mfa`."""
