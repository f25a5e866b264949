"""A connection's outbox while its transport is not writable."""

from human_perceptron.runtime.connection import Connection, Transport
from human_perceptron.runtime.metrics import ServerMetrics
from perceptron_protocol import views as v
from perceptron_protocol.codec import bundle_frames, decode_server_message, encode_frame
from perceptron_protocol.frames import Done, Ping, Reset


class StalledTransport(Transport):
    """A transport that records what it sends, and is blocked until a test sets `is_writable`."""

    is_writable = False
    is_closed = False

    def __init__(self):
        self.sent_batches = []

    def send_batch(self, frames):
        self.sent_batches.append(decode_server_message(bundle_frames(frames.values())))

    def close(self, final_frame=b""):
        self.is_closed = True

    def abort(self):
        self.close()


def encode_worksheet(text):
    return {"sheet": encode_frame(v.SheetView(1, {"a": text}, False, ()))}


def test_slow_connection_gets_only_latest_section_and_every_reply():
    transport = StalledTransport()
    connection = Connection(transport, print, ServerMetrics())
    connection.buffer_sections(encode_worksheet("stale"))
    connection.send_frame(Done(1))
    connection.buffer_reset(5, encode_worksheet("fresh"))
    for text in map(str, range(1000)):
        connection.send_sections(encode_worksheet(text))
        connection.flush_outbox()
    transport.is_writable = True
    connection.flush_outbox()
    assert transport.sent_batches == [[Reset(5), Done(1), v.SheetView(1, {"a": "999"}, False, ())]]


def test_client_that_sends_but_never_reads_is_disconnected():
    transport = StalledTransport()
    connection = Connection(transport, print, ServerMetrics())
    for _ in range(1000):
        connection.receive_frame(encode_frame(Ping()))
    assert (transport.is_closed, transport.sent_batches) == (True, [])
