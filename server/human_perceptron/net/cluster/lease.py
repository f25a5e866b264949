"""The lease in PostgreSQL that allows a node to own workshops."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count

from human_perceptron.journal.errors import JournalError
from human_perceptron.journal.postgres import PostgresJournal
from human_perceptron.net.cluster.relay import ClusterRelay
from human_perceptron.runtime.ids import LeaseTerm, NodeId
from human_perceptron.runtime.workshop_registry import WorkshopRegistry

log = logging.getLogger(__name__)

LEASE_SECONDS = 5
# The interval between renewals, and between relay heartbeats.
_HEARTBEAT_SECONDS = 1


class LeaseManager:
    """Renews this node's lease. If it expires, unloads every workshop and starts a new term."""

    def __init__(
        self,
        journal: PostgresJournal,
        registry: WorkshopRegistry,
        relay: ClusterRelay | None,
        node_id: NodeId,
        key_fingerprint: str,
    ) -> None:
        self._journal, self._registry, self._relay = journal, registry, relay
        self._key_fingerprint = key_fingerprint
        self._terms = (LeaseTerm(f"{node_id}.{term_number}") for term_number in count(1))

    async def _acquire_lease(self) -> None:
        term = next(self._terms)
        if not await self._journal.acquire_lease(term, self._key_fingerprint, LEASE_SECONDS):
            raise JournalError("another node is running with another host key: give all the same one")
        log.info("this node acquired a lease, with term %s", term)

    async def _renew_lease(self) -> None:
        if self._journal.lease_term is None:
            self._registry.unload_all_workshops()
            await self._acquire_lease()
        live_terms = await self._journal.renew_lease(LEASE_SECONDS)
        if self._relay is not None:
            self._relay.drop_expired_terms(set(map(LeaseTerm, live_terms)))

    async def _run_renewals(self) -> None:
        """Renew until cancelled, more often while there is no lease. Log a repeated error once."""
        last_error_message = None
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS if self._journal.lease_term else _HEARTBEAT_SECONDS / 4)
            try:
                await self._renew_lease()
                last_error_message = None
            except JournalError as error:
                if str(error) != last_error_message:
                    last_error_message = str(error)
                    log.warning("the lease could not be renewed: %s", last_error_message)
            except Exception:
                log.exception("the lease could not be renewed")

    async def _run_watchdog(self) -> None:
        """Unload the workshops as soon as the lease expires, and send the relay's heartbeats.

        This is separate from the renewals, which block while the database does not respond.
        """
        for tick in count():
            await asyncio.sleep(_HEARTBEAT_SECONDS / 4)
            try:
                if self._journal.lease_term is None:
                    self._registry.unload_all_workshops()
                if self._relay is not None and tick % 4 == 0:
                    self._relay.send_heartbeats()
            except Exception:
                log.exception("the lease watchdog failed")

    @asynccontextmanager
    async def hold_lease(self) -> AsyncIterator[None]:
        """Acquire a lease and keep renewing it. On exit, release it and drop the relay's channels."""
        await self._acquire_lease()
        tasks = [asyncio.create_task(self._run_renewals()), asyncio.create_task(self._run_watchdog())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            with suppress(JournalError):  # A lease that cannot be released expires.
                await self._journal.release_lease()
            if self._relay is not None:
                self._relay.drop_all_channels()
