"""Bundle the web client whenever the project is installed. Deno comes from PyPI, so no Node is needed."""

import os
import subprocess
from importlib.metadata import files
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebClientHook(BuildHookInterface):  # type: ignore[type-arg]
    """The Hatch build hook that runs `deno task build` in clients/web."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # deno.find_deno_bin() looks in the wrong place under pip's build isolation.
        deno = next(file.locate() for file in files("deno") or () if file.name in ("deno", "deno.exe"))
        # A school's TLS proxy may use a root certificate that is only in the system's store.
        environment = {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ, "DENO_NO_UPDATE_CHECK": "1"}
        command = [os.path.realpath(str(deno)), "task", "build"]
        subprocess.run(command, cwd=Path(self.root, "clients", "web"), env=environment, check=True)
