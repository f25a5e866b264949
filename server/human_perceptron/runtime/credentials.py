"""The host key, and the tokens and identifiers that are derived from it."""

import hashlib
import hmac
import re
import secrets

MIN_KEY_LENGTH = 16
# A derived token, followed by the signature of the server that issued it.
_SIGNED_TOKEN_PATTERN = re.compile(r"([0-9a-f]{32})([0-9a-f]{16})")


def split_token(token: str) -> tuple[str, str] | None:
    """Return the derived token and the signature, or None if `token` does not have the signed form."""
    match = _SIGNED_TOKEN_PATTERN.fullmatch(token)
    return None if match is None else (match[1], match[2])


def hash_token(token: str) -> str:
    """Return the truncated SHA-256 digest that is stored instead of `token`."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def _compare_secrets(candidate: str, secret: str) -> bool:
    """Return whether the strings are equal, in constant time."""
    return hmac.compare_digest(candidate.encode(), secret.encode())


class Credentials:
    """Derives and checks tokens. No token is stored, so a new `host_key` revokes them all.

    `signing_secret` is random and independent of `host_key`, so a signed token cannot be used to guess the
    key. The HMAC purposes are a released interface: a change revokes host links or moves MQTT topics.
    """

    def __init__(self, host_key: str, signing_secret: str | None = None) -> None:
        self._host_key = host_key
        self._signing_secret = signing_secret or secrets.token_hex(16)
        self._ticket: str | None = None
        self._ticket_sender: str | None = None
        self.admin_token = self._derive_secret("desk")

    def _derive_secret(self, purpose: str) -> str:
        return hmac.new(self._host_key.encode(), purpose.encode(), "sha256").hexdigest()[:32]

    def derive_host_token(self, workshop_code: str) -> str:
        """Return the workshop's host token, without a signature."""
        return self._derive_secret(f"host of {workshop_code}")

    def derive_log_tag(self, workshop_code: str) -> str:
        """Return the workshop's name in the log, where `workshop_code` would let a reader join."""
        return self._derive_secret(f"tag of {workshop_code}")[:6]

    def derive_feed_id(self, workshop_code: str) -> str:
        """Return the workshop's segment of its MQTT feed topics."""
        return self._derive_secret(f"feed of {workshop_code}")[:10]

    def derive_key_fingerprint(self) -> str:
        """Return the value that cluster nodes compare to verify that they have the same host key."""
        return self._derive_secret("print")[:8]

    def derive_relay_secret(self) -> bytes:
        """Return the AES key for messages between cluster nodes."""
        return bytes.fromhex(self._derive_secret("relay"))

    def issue_ticket(self) -> str:
        """Return a new secret that gives one sender the admin role, and revoke the previous ticket."""
        self._ticket, self._ticket_sender = secrets.token_hex(16), None
        return self._ticket

    def redeem_ticket(self, token: str, sender: str) -> bool:
        """Return whether `token` is the current ticket, and `sender` was the first to present it.

        That sender may present it again, because the first reply can be lost.
        """
        if self._ticket is None or not _compare_secrets(token, self._ticket):
            return False
        self._ticket_sender = self._ticket_sender or sender
        return _compare_secrets(sender, self._ticket_sender)

    def _derive_token(self, workshop_code: str | None) -> str:
        return self.admin_token if workshop_code is None else self.derive_host_token(workshop_code)

    def issue_token(self, workshop_code: str | None) -> str:
        """Return the signed host token for `workshop_code`, or the signed admin token if that is None."""
        derived_token = self._derive_token(workshop_code)
        signature = hmac.new(self._signing_secret.encode(), derived_token.encode(), "sha256").hexdigest()[:16]
        return derived_token + signature

    def is_signed_token(self, token: str, workshop_code: str | None) -> bool:
        """Return whether `token` is what `issue_token` returns for `workshop_code` on this server."""
        return _compare_secrets(token, self.issue_token(workshop_code))

    def is_valid_credential(self, token: str, workshop_code: str | None) -> bool:
        """Return whether `token` is the host token of `workshop_code` or, if that is None, the admin token.

        Any signature is ignored, because another node may have made it. The host key itself is accepted for
        the admin role only.
        """
        derived_token, _ = split_token(token) or (token, "")
        is_host_key = workshop_code is None and _compare_secrets(token, self._host_key)
        return is_host_key or _compare_secrets(derived_token, self._derive_token(workshop_code))
