"""Installation without a checkout: from a wheel, and with pip from a git URL on a machine without Node."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.cli_runner import run_cli
from tests.support.servers import HOST_KEY, ServerProcess

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.timeout(400)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository with one commit of the working tree, without the ignored files."""
    directory = tmp_path_factory.mktemp("repository")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", f"--git-dir={directory}/.git"]
    subprocess.run(["git", "init", "--quiet", directory], check=True)
    subprocess.run([*git, f"--work-tree={ROOT}", "add", "--all"], cwd=ROOT, check=True)
    subprocess.run([*git, "commit", "--quiet", "--message=snapshot"], cwd=directory, check=True)
    subprocess.run([*git, "checkout", "--quiet", "."], cwd=directory, check=True)
    return directory


def install_package(source_kind, repository, directory):
    """Install into a new virtual environment with only git, sh and uname on PATH, and return the command."""
    tools_directory = directory / "tools"
    tools_directory.mkdir()
    for name in ("git", "sh", "uname"):
        (tools_directory / name).symlink_to(shutil.which(name))
    options = {
        "env": {**os.environ, "PATH": str(tools_directory), "PYTHONPATH": ""},
        "cwd": directory,
        "check": True,
    }
    source = f"git+{repository.as_uri()}"
    if source_kind == "wheel":
        # This builds the source archive first, and the wheel from that.
        subprocess.run(
            [sys.executable, "-m", "build", "--no-isolation", "--outdir", directory, repository], **options
        )
        [source] = directory.glob("*.whl")
    venv.create(directory / "venv")
    pip = [sys.executable, "-m", "pip", "--python", directory / "venv"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", source], **options)
    return (directory / "venv/bin/human-perceptron",)


def fetch_client_files(url):
    """Return the content of the host page and of every asset that it references, directly or not."""
    contents_by_name, pending_names = {}, ["host", "assets/notices.txt"]
    while pending_names:
        name = pending_names.pop()
        with urlopen(f"{url}/{name}") as response:
            contents_by_name[name] = response.read()
        asset_names = re.findall(rb"[\w-]+-[A-Z0-9]{8}\.(?:js|css|svg|woff2)", contents_by_name[name])
        pending_names += {
            f"assets/{asset_name.decode()}" for asset_name in asset_names
        } - contents_by_name.keys()
    return contents_by_name


@pytest.mark.parametrize("source_kind", ["wheel", "git"])
async def test_installed_package_serves_complete_game(source_kind, repository, tmp_path):
    program = await asyncio.to_thread(install_package, source_kind, repository, tmp_path)
    async with ServerProcess(tmp_path, program) as server:
        files = await asyncio.to_thread(fetch_client_files, server.url)
        rehearsal = await run_cli(
            "rehearse", "--url", server.url, "--seed", 1, "--json", key=HOST_KEY, program=program
        )
    code = json.loads(rehearsal.stdout)["code"]
    report = await run_cli("export", code, "--data", tmp_path, "--language", "fr", program=program)
    assert {Path(name).suffix for name in files} >= {".js", ".css", ".woff2"}
    assert b"Seal our answer" in b"".join(files.values())
    assert b"MIT License" in files["assets/notices.txt"]
    assert json.loads(rehearsal.stdout)["separated"] is True
    assert '<html lang="fr"' in report.stdout
    [site_packages] = tmp_path.glob("venv/lib/*/site-packages")
    for source in (repository / "server", repository / "protocol"):
        # The SQL, report templates and lessons are not Python files, so packaging could omit them.
        source_paths = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
        assert [path for path in source_paths if not (site_packages / path).exists()] == []
