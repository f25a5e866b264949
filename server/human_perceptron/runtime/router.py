"""Routing of an identified connection to its workshop, on this node or on another."""

import asyncio
import logging
from typing import Protocol

from human_perceptron.journal.errors import CorruptJournalError, JournalError, NotOwnerError
from human_perceptron.runtime.connection import Connection, ConnectionState
from human_perceptron.runtime.credentials import Credentials
from human_perceptron.runtime.failed_attempts import FailedAttemptLimiter
from human_perceptron.runtime.ids import LeaseTerm, WorkshopCode
from human_perceptron.runtime.workshop_registry import CooldownError, WorkshopLimitError, WorkshopRegistry
from human_perceptron.runtime.workshop_session import WorkshopSession
from perceptron_protocol import limits
from perceptron_protocol.refusals import RefusalCode

log = logging.getLogger(__name__)


class RemoteRouter(Protocol):
    """Reaches workshops that other nodes of a cluster own."""

    def forward_connection(self, connection: Connection, code: WorkshopCode, owner_term: LeaseTerm) -> None:
        """Attach `connection` to a handler that relays its requests to the workshop's owner."""

    def notify_deletion(self, code: WorkshopCode, owner_term: LeaseTerm) -> None:
        """Tell the workshop's owner that the workshop has been deleted from the journal."""


class ConnectionRouter:
    """Attaches connections to workshops. Connections that arrive while a workshop loads share that load."""

    def __init__(
        self,
        registry: WorkshopRegistry,
        attempt_limiter: FailedAttemptLimiter,
        credentials: Credentials,
        remote_router: RemoteRouter | None,
    ) -> None:
        self._registry = registry
        self._attempt_limiter = attempt_limiter
        self._credentials = credentials
        self._remote_router = remote_router
        self._is_stopped = False
        # Each connection is listed with its `is_relayed` argument.
        self._waiting_connections_by_code: dict[WorkshopCode, list[tuple[Connection, bool]]] = {}
        self._load_tasks: set[asyncio.Task[None]] = set()

    def stop_routing(self) -> None:
        """Cancel the loads in progress, and close every connection that is routed from now on."""
        self._is_stopped = True
        for task in self._load_tasks:
            task.cancel()

    def route_connection(
        self, connection: Connection, code: WorkshopCode, *, is_relayed: bool = False
    ) -> None:
        """Attach the IDENTIFIED `connection` to workshop `code`, loading the workshop if necessary.

        This ends the attempt at `code` in the `FailedAttemptLimiter`. If `is_relayed`, the connection comes
        from another node, and is never forwarded a second time.
        """
        if self._is_stopped:
            connection.close()
        elif (session := self._registry.sessions_by_code.get(code)) and self._registry.lease_term is not None:
            self._attempt_limiter.end_attempt(connection.transport.client_address, code, is_correct=True)
            session.attach_connection(connection)
        else:
            if code not in self._waiting_connections_by_code:
                task = asyncio.create_task(self._route_waiting_connections(code))
                self._load_tasks.add(task)
                task.add_done_callback(self._load_tasks.discard)
            self._waiting_connections_by_code.setdefault(code, []).append((connection, is_relayed))

    async def _locate_workshop(
        self, code: WorkshopCode
    ) -> WorkshopSession | NotOwnerError | RefusalCode | None:
        """Return the session, the error that names its owner, or the reason to reject its connections.

        Return None after a transient failure, when clients should reconnect.
        """
        try:
            return await self._registry.open_session(code) or "unknown-workshop"
        except NotOwnerError as error:
            if self._remote_router is None:
                log.error(
                    "workshop %s is owned by another node, which is unreachable without --broker",
                    self._credentials.derive_log_tag(code),
                )
            return error
        except WorkshopLimitError:
            log.warning("the limit of %d open workshops has been reached", limits.MAX_OPEN_WORKSHOPS)
            return "server-full"
        except CooldownError:
            pass  # The faults that caused the cooldown have been logged already.
        except CorruptJournalError as error:
            log.error("workshop %s is damaged: %s", self._credentials.derive_log_tag(code), error)
        except JournalError as error:
            log.error("the journal could not be read: %s", error)
            return None
        except Exception:
            log.exception("workshop %s could not be opened", self._credentials.derive_log_tag(code))
        return "damaged-workshop"

    async def _route_waiting_connections(self, code: WorkshopCode) -> None:
        """Locate workshop `code`, then attach, forward, reject or close each connection that waits."""
        result = await self._locate_workshop(code)
        for connection, is_relayed in self._waiting_connections_by_code.pop(code):
            # Only "unknown-workshop" counts as a failed attempt; server errors do not.
            self._attempt_limiter.end_attempt(
                connection.transport.client_address,
                code,
                is_correct=result != "unknown-workshop",
                should_exempt=result is not None,
            )
            if connection.state is ConnectionState.CLOSED:
                continue
            if isinstance(result, str):
                connection.reject_client(result)
            elif isinstance(result, WorkshopSession):
                result.attach_connection(connection)
            elif result is not None and self._remote_router is not None and not is_relayed:
                self._remote_router.forward_connection(connection, code, LeaseTerm(result.owner_term))
            else:
                connection.close()
