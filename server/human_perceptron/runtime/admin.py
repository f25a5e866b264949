"""The admin role ("desk" on the wire): creating, listing and deleting workshops, with the host key."""

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence

from human_perceptron.game.engine import open_workshop
from human_perceptron.journal.base import Journal, JournalRow, WorkshopSummary
from human_perceptron.journal.errors import JournalError, JournalFullError
from human_perceptron.journal.serialization import serialize_events
from human_perceptron.runtime.connection import Connection
from human_perceptron.runtime.credentials import Credentials
from human_perceptron.runtime.export_service import ExportService
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.join_codes import generate_code, normalize_code
from human_perceptron.runtime.router import RemoteRouter
from human_perceptron.runtime.workshop_registry import WorkshopRegistry
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.codec import encode_frame
from perceptron_protocol.frames import Done, Refused, Request
from perceptron_protocol.refusals import Refusal
from perceptron_protocol.views import DeskView, ListedWorkshop

log = logging.getLogger(__name__)

_PAGE_SIZE = 20


async def _store_new_workshop(
    journal: Journal, title: str, request_key: str, unix_time: int, rows: Sequence[JournalRow]
) -> str:
    """Store `rows` under an unused code, and return it. A repeated `request_key` returns the earlier code."""
    stored_code = None
    while stored_code is None:
        code = generate_code()
        rows_with_code = [JournalRow(code, *row[1:]) for row in rows]
        stored_code = await journal.create_workshop(
            WorkshopSummary(code, title, unix_time), request_key, rows_with_code
        )
    return stored_code


class AdminHandler:
    """The `RequestHandler` of admin connections.

    It serves one request at a time, so that every admin receives workshop lists in the order of the changes.
    """

    def __init__(
        self,
        journal: Journal,
        credentials: Credentials,
        registry: WorkshopRegistry,
        export_service: ExportService,
        remote_router: RemoteRouter | None,
    ) -> None:
        self._journal = journal
        self._credentials = credentials
        self._registry = registry
        self._export_service = export_service
        self._remote_router = remote_router
        self._page_index_by_connection: dict[Connection, int] = {}
        # An entry without a request stands for a new connection, which needs its first list.
        self._queue: asyncio.Queue[tuple[Connection, Request | None]] = asyncio.Queue()

    def get_time_ms(self) -> int:
        return 0

    def attach_connection(self, connection: Connection) -> None:
        self._page_index_by_connection[connection] = 0
        self._queue.put_nowait((connection, None))
        connection.attach_handler(self)

    def detach_connection(self, connection: Connection) -> None:
        del self._page_index_by_connection[connection]

    def submit_request(self, connection: Connection, request: Request) -> None:
        self._queue.put_nowait((connection, request))

    async def serve_requests(self) -> None:
        """Process the queue until cancelled. A failure becomes a refusal."""
        while True:
            connection, request = await self._queue.get()
            request_id = None if request is None else request.id
            try:
                await self._serve_request(connection, request)
            except JournalFullError:
                refusal = Refusal("too-many-workshops", str(limits.MAX_WORKSHOPS))
                connection.send_frame(Refused(request_id, refusal))
            except JournalError as error:
                log.error("the journal failed during an admin request: %s", error)
                connection.send_frame(Refused(request_id, Refusal("storage-failed")))
            except Exception:
                log.exception("an admin request failed")
                connection.send_frame(Refused(request_id, Refusal("server-fault")))

    async def _serve_request(self, connection: Connection, request: Request | None) -> None:
        """Execute `request` and send every admin its list. With no request, send only to `connection`."""
        reply = None if request is None else await self._execute_request(connection, request)
        for recipient in [connection] if reply is None else list(self._page_index_by_connection):
            section = await self._build_workshop_list(self._page_index_by_connection.get(recipient, 0))
            recipient.buffer_reset(0, {"desk": encode_frame(section)})
            if recipient is connection and reply is not None:
                connection.buffer_reply(reply)
            recipient.flush_outbox()

    async def _build_workshop_list(self, page_index: int) -> DeskView:
        # The extra row shows whether there is a next page.
        summaries = await self._journal.list_workshops(page_index * _PAGE_SIZE, _PAGE_SIZE + 1)
        workshops = tuple(
            ListedWorkshop(*summary, self._credentials.issue_token(summary.code))
            for summary in summaries[:_PAGE_SIZE]
        )
        has_next_page = len(summaries) > _PAGE_SIZE
        return DeskView(self._credentials.issue_token(None), page_index, has_next_page, workshops)

    async def _execute_request(self, connection: Connection, request: Request) -> Done | Refused:
        match request.command:
            case c.CreateWorkshop() as command:
                result = open_workshop(command, secrets.randbits(63))
                if isinstance(result, Refusal):
                    return Refused(request.id, result)
                title, events = result
                rows = [JournalRow("", 1, 0, None, None, serialize_events("", events)[0])]
                request_key = f"{connection.sender}/{request.id}"
                code = await _store_new_workshop(self._journal, title, request_key, int(time.time()), rows)
                return Done(request.id, code)
            case c.DeleteWorkshop(code=code):
                await self._delete_workshop(normalize_code(code))
            case c.ListWorkshops(page=page_index):
                # The connection may have closed while its request was queued.
                if connection in self._page_index_by_connection:
                    self._page_index_by_connection[connection] = page_index
            case _:
                return Refused(request.id, Refusal("not-allowed"))
        return Done(request.id)

    async def _delete_workshop(self, code: WorkshopCode) -> None:
        """Remove the workshop from the journal, from this node's memory, and from its owner's."""
        owner_term = await self._registry.delete_workshop(code)
        self._export_service.clear_cache()
        if self._remote_router is not None and owner_term is not None:
            self._remote_router.notify_deletion(code, owner_term)
