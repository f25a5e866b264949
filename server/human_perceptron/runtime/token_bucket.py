"""A token bucket, for rate limits."""

from time import monotonic


class TokenBucket:
    """Holds up to `capacity` tokens, starts full, and refills at `tokens_per_second`."""

    __slots__ = ("_capacity", "_refill_time", "_token_count", "_tokens_per_second", "rejected_token_count")

    def __init__(self, capacity: int, tokens_per_second: float) -> None:
        self._token_count: float = capacity
        self._capacity, self._tokens_per_second = capacity, tokens_per_second
        self._refill_time = monotonic()
        # The total cost rejected since the bucket last held two tokens, which shows that the client paused.
        self.rejected_token_count = 0

    def consume_tokens(self, cost: int = 1) -> bool:
        """Deduct `cost` and return True, or return False if the bucket holds less than one token.

        The balance may become negative, so a large `cost` succeeds and delays later calls.
        """
        now = monotonic()
        token_count = self._token_count + (now - self._refill_time) * self._tokens_per_second
        self._refill_time = now
        if token_count < 1:
            self._token_count = token_count
            self.rejected_token_count += cost
            return False
        if token_count >= 2:
            self.rejected_token_count = 0
        self._token_count = (token_count if token_count < self._capacity else self._capacity) - cost
        return True

    def refund_token(self) -> None:
        self._token_count += 1
