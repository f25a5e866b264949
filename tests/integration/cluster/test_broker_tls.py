"""TLS to a broker whose CA is created as in mosquitto-tls(7), with Python 3.13's strict verification."""

import asyncio
import ssl
import subprocess

import pytest

from human_perceptron.net.mqtt.client import BrokerAddress
from tests.support.services import require_executable

KEY_OPTIONS = "-nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
OPENSSL_COMMANDS = (
    f"req -new -x509 -days 1 -extensions v3_ca -keyout ca.key -out ca.crt -subj /CN=authority {KEY_OPTIONS}",
    f"req -new -keyout server.key -out server.csr -subj /CN=broker.test {KEY_OPTIONS}",
    "x509 -req -in server.csr -CA ca.crt -CAkey ca.key -CAcreateserial -out server.crt -days 1",
)


@pytest.fixture
def certificate_directory(tmp_path):
    for command in OPENSSL_COMMANDS:
        arguments = [require_executable("openssl", "openssl"), *command.split()]
        subprocess.run(arguments, cwd=tmp_path, check=True, capture_output=True)
    return tmp_path


async def test_ca_without_key_usage_is_accepted_and_still_verified(certificate_directory, monkeypatch):
    create_default_context = ssl.create_default_context

    def create_strict_context(**options):
        context = create_default_context(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
        return context

    monkeypatch.setattr(ssl, "create_default_context", create_strict_context)
    server_context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server_context.load_cert_chain(certificate_directory / "server.crt", certificate_directory / "server.key")
    listener = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", ssl=server_context)

    async def connect_to_host(host_name, ca_path):
        context = BrokerAddress.parse_url(f"mqtts://{host_name}", ca_path).tls
        address = listener.sockets[0].getsockname()
        _, writer = await asyncio.open_connection(*address, ssl=context, server_hostname=host_name)
        writer.transport.abort()

    async with listener:
        ca_path = str(certificate_directory / "ca.crt")
        await connect_to_host("broker.test", ca_path)
        for host_name, trusted_ca_path in (("other.test", ca_path), ("broker.test", None)):
            with pytest.raises(ssl.SSLCertVerificationError):
                await connect_to_host(host_name, trusted_ca_path)
