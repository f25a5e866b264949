"""The committed TypeScript types match the protocol's schema."""

import json
import os
import subprocess
from pathlib import Path

from deno import find_deno_bin

from perceptron_protocol.schema import build_json_schema

WEB_CLIENT_DIRECTORY = Path(__file__).parents[2] / "clients" / "web"


def test_generated_typescript_is_up_to_date():
    process = subprocess.run(
        [find_deno_bin(), "task", "--quiet", "types"],
        input=json.dumps(build_json_schema()),
        cwd=WEB_CLIENT_DIRECTORY,
        env={"DENO_TLS_CA_STORE": "mozilla,system", **os.environ},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert process.stdout == (WEB_CLIENT_DIRECTORY / "src" / "protocol.gen.ts").read_text("utf-8"), (
        "run `make types`"
    )
