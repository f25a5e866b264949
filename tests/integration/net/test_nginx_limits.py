"""The command in docs/https.md that raises nginx's limits, applied to an nginx with low initial limits."""

import asyncio
import re
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path

from perceptron_protocol.frames import Ping, Pong
from tests.support.proxies import find_free_ports
from tests.support.services import require_executable
from tests.support.waiting import wait_until
from tests.support.workshop_driver import open_raw_socket

HTTPS_DOC_PATH = Path(__file__).parents[3] / "docs" / "https.md"
INITIAL_LIMIT = 64
CONFIG_TEMPLATE = """daemon off;
pid pid;
events {
    worker_connections %(limit)d;
}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {
        listen 127.0.0.1:%(port)d;
        location / {
            proxy_pass %(upstream)s;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
        }
    }
}
"""


async def test_documented_command_raises_connection_and_open_file_limits(server_process, tmp_path):
    [port], directory = find_free_ports(1), tmp_path / "nginx"
    directory.mkdir()
    template_values = {"limit": INITIAL_LIMIT, "port": port, "upstream": server_process.url}
    (directory / "nginx.conf").write_text(CONFIG_TEMPLATE % template_values)
    edit_command = re.search(r"(?ms)^(sed -i .*?)/etc/nginx/nginx\.conf$", HTTPS_DOC_PATH.read_text())[1]
    # Running the command twice must not duplicate a directive.
    for _ in range(2):
        await asyncio.to_thread(
            subprocess.run, f"{edit_command} nginx.conf", shell=True, check=True, cwd=directory
        )
    nginx = await asyncio.create_subprocess_exec(
        *("sh", "-c", f'ulimit -Sn {INITIAL_LIMIT} && exec "$@"', "sh"),
        *(require_executable("nginx", "nginx"), "-p", directory, "-c", "nginx.conf", "-e", "error.log"),
    )
    try:
        await wait_until((directory / "pid").exists)
        async with AsyncExitStack() as exit_stack:
            for _ in range(INITIAL_LIMIT):
                socket = await exit_stack.enter_async_context(open_raw_socket(f"http://127.0.0.1:{port}"))
                assert await socket.exchange_message(Ping()) == [Pong()]
    finally:
        if nginx.returncode is None:
            nginx.terminate()
        await nginx.wait()
