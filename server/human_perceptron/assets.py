"""The location of the built web client, and the languages that it has catalogues for."""

from pathlib import Path

WEB_DIRECTORY = Path(__file__).parent / "web"


def list_languages() -> list[str]:
    """Return the sorted tags of the languages that have a message catalogue."""
    return sorted(path.stem for path in (WEB_DIRECTORY / "locales").glob("*.json"))
