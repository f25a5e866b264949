"""Authentication of the host key and of every token derived from it, for hellos and HTTP alike."""

from collections import OrderedDict
from typing import Literal

from human_perceptron.runtime.credentials import Credentials, hash_token, split_token
from human_perceptron.runtime.failed_attempts import FailedAttemptLimiter, set_lru_entry
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.metrics import ServerMetrics

AuthFailure = Literal["wrong-key", "too-many-guesses"]

# The rate limiter's target for attempts at a credential. No join code can equal it.
_CREDENTIAL_TARGET = "?"
# A shorter sender could be guessed together with the key.
_MIN_SENDER_LENGTH = 12


class Authenticator:
    """Checks credentials, and charges every failure to the client's address.

    Past the address's limit, credentials are refused unchecked, because checking a derived token would also
    test a guess at the key. The exceptions, which keep a signed-in host working, all contain a random value
    that the key does not determine:

    - the one-time sign-in ticket;
    - a token with this server's signature;
    - a token that has succeeded before, with the same suffix (another node's signature) or the same sender.
    """

    def __init__(
        self, credentials: Credentials, attempt_limiter: FailedAttemptLimiter, metrics: ServerMetrics
    ) -> None:
        self._credentials, self._attempt_limiter, self._metrics = credentials, attempt_limiter, metrics
        self._sign_in_hashes: OrderedDict[str, bool] = OrderedDict()

    def check_credential(
        self,
        address: str,
        token: str,
        *,
        workshop_code: WorkshopCode | None = None,
        sender: str | None = None,
    ) -> AuthFailure | None:
        """Return None if `token` grants the host role in `workshop_code`, or the admin role if that is None.

        `sender` comes from a hello. HTTP requests have none.
        """
        credentials = self._credentials
        if workshop_code is None and sender is not None and credentials.redeem_ticket(token, sender):
            return None
        sign_in_hash = _hash_sign_in(token, workshop_code, sender)
        if credentials.is_signed_token(token, workshop_code) or sign_in_hash in self._sign_in_hashes:
            return None
        if not self._attempt_limiter.begin_attempt(address, _CREDENTIAL_TARGET):
            return self._count_failure("too-many-guesses")
        is_valid = credentials.is_valid_credential(token, workshop_code)
        # Exempting the address would let everybody behind the host's router guess without limit.
        self._attempt_limiter.end_attempt(
            address, _CREDENTIAL_TARGET, is_correct=is_valid, should_exempt=False
        )
        if not is_valid:
            return self._count_failure("wrong-key")
        if sign_in_hash is not None:
            set_lru_entry(self._sign_in_hashes, sign_in_hash, True)
        return None

    def _count_failure(self, failure: AuthFailure) -> AuthFailure:
        self._metrics.auth_failures_by_code[failure] += 1
        return failure


def _hash_sign_in(token: str, workshop_code: WorkshopCode | None, sender: str | None) -> str | None:
    """Return a digest that identifies this client's use of `token`.

    Return None if there is no random part to distinguish the client from somebody guessing the key.
    """
    if (token_parts := split_token(token)) is not None:
        return hash_token(repr((workshop_code, token_parts)))
    if sender is not None and len(sender) >= _MIN_SENDER_LENGTH:
        return hash_token(repr((workshop_code, token, sender)))
    return None
