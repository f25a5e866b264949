"""A rate limit on wrong join codes and keys, which does not lock out a class that shares one address."""

from collections import OrderedDict
from ipaddress import IPv6Address, ip_address
from typing import TypeVar

from human_perceptron.runtime.token_bucket import TokenBucket
from perceptron_protocol import limits

K = TypeVar("K")
V = TypeVar("V")

_MAX_CACHE_ENTRIES = 20_000


def set_lru_entry(cache: OrderedDict[K, V], key: K, value: V) -> V:
    """Set `cache[key]` and return `value`. Evict the least recently set entry if the cache is too large."""
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > _MAX_CACHE_ENTRIES:
        cache.popitem(last=False)
    return value


def _get_client_network(address: str) -> str:
    """Return the IPv4 address or, because one subscriber has a whole /64, the IPv6 prefix of `address`."""
    if ":" not in address:
        return address
    ipv6_address = ip_address(address)
    assert isinstance(ipv6_address, IPv6Address)
    return str(ipv6_address.ipv4_mapped or int(ipv6_address) >> 64)


class FailedAttemptLimiter:
    """Charges a client network one token for each attempt, and refunds it if the attempt was correct.

    An attempt's `target` is a join code, or a constant that stands for the credentials. A code that was once
    correct from a network is exempt for that network. So once one device in a room has joined, no pupil can
    lock the others out, and the exemption tells a guesser nothing new.
    """

    def __init__(self) -> None:
        self._buckets_by_network: OrderedDict[str, TokenBucket] = OrderedDict()
        # The keys of both are (client network, target).
        self._exemptions: OrderedDict[tuple[str, str], bool] = OrderedDict()
        self._attempts_in_progress: set[tuple[str, str]] = set()

    def begin_attempt(self, address: str, target: str) -> bool:
        """Return whether `address` may try `target`. If so, the caller must call `end_attempt`.

        Concurrent attempts at one target, as while a workshop loads, cost a network one token in total.
        """
        network = _get_client_network(address)
        if (network, target) in self._exemptions or (network, target) in self._attempts_in_progress:
            return True
        bucket = self._buckets_by_network.get(network) or TokenBucket(
            limits.FAILED_ATTEMPT_BURST, limits.FAILED_ATTEMPTS_PER_SECOND
        )
        if not set_lru_entry(self._buckets_by_network, network, bucket).consume_tokens():
            return False
        self._attempts_in_progress.add((network, target))
        return True

    def end_attempt(self, address: str, target: str, *, is_correct: bool, should_exempt: bool = True) -> None:
        """Refund a correct attempt and, if `should_exempt`, stop limiting `target` for this network."""
        network = _get_client_network(address)
        attempt = network, target
        if is_correct and should_exempt:
            set_lru_entry(self._exemptions, attempt, True)
        if attempt in self._attempts_in_progress:
            self._attempts_in_progress.remove(attempt)
            if is_correct and (bucket := self._buckets_by_network.get(network)):
                bucket.refund_token()
