"""Render committed state as encoded sections, running only the renderers whose inputs changed."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from inspect import signature
from operator import is_not
from typing import Any, cast, get_args

from msgspec.structs import astuple

from human_perceptron.features.registry import FEATURES
from human_perceptron.game.workshop import Workshop
from human_perceptron.views.audiences import Audience, Renderer
from perceptron_protocol.codec import encode_frame
from perceptron_protocol.ids import RunId, SeatId
from perceptron_protocol.paging import split_section
from perceptron_protocol.views import FailedJob, PagedSection, PageView, RunSection, Section

# Encoded sections, keyed by tag and by run id if there is one: "sheet", "round/2". A further page adds its
# index: "roster#3".
Frames = dict[str, bytes]

# A renderer's parameter names select its slices, so it can neither miss a change nor read other state.
_RENDERERS = tuple(
    render for feature in FEATURES for render in (*feature.incremental_renderers, *feature.renderers)
)
_INCREMENTAL_RENDERERS = frozenset(render for feature in FEATURES for render in feature.incremental_renderers)
_SLICE_NAMES = (
    *Workshop.__struct_fields__,
    "code",
    "feed_topic",
    "online_seats",
    "present_seats",
    "is_oracle_present",
    "failed_jobs",
    "has_runs",
)
_SLICE_INDICES_BY_RENDERER = {
    render: [_SLICE_NAMES.index(name) for name in signature(render).parameters] for render in _RENDERERS
}
_UNSET = object()
_PAGED_TYPES = frozenset(get_args(PagedSection))


@cache
def _list_affected_renderers(changed_flags: bytes) -> list[Renderer]:
    """Return the renderers that read a changed slice. `changed_flags` has one byte for each slice."""
    return [
        render
        for render in _RENDERERS
        if any(changed_flags[index] for index in _SLICE_INDICES_BY_RENDERER[render])
    ]


@lru_cache(maxsize=4096)
def _get_section_key(section_type: type[Section], run_id: RunId | None) -> str:
    tag = str(section_type.__struct_config__.tag)
    return tag if run_id is None else f"{tag}/{run_id}"


class SectionCache:
    """One workshop's latest encoded sections, by audience. Each is encoded once for all its recipients."""

    def __init__(self, code: str, feed_topic: str | None = None) -> None:
        self._constant_slices = code, feed_topic
        self._closed_run_count = 0
        self._clear_cache()

    def _clear_cache(self) -> None:
        self._slices: tuple[Any, ...] = (_UNSET,) * len(_SLICE_NAMES)
        self._frames: dict[Audience, Frames] = {}
        self._pages: dict[tuple[Audience, str], dict[int, PagedSection]] = {}

    def render_changes(
        self,
        workshop: Workshop,
        online_seats: frozenset[SeatId],
        present_seats: frozenset[SeatId],
        failed_jobs: tuple[FailedJob, ...] = (),
    ) -> dict[Audience, Frames]:
        """Render `workshop`, and return the frames whose bytes changed, by audience."""
        if len(workshop.closed_runs) != self._closed_run_count:
            # Closing a run is the only way that sections vanish from a remaining audience. The runtime then
            # resets the connections.
            self._closed_run_count = len(workshop.closed_runs)
            self._clear_cache()
        previous_slices = self._slices
        slices = (
            *astuple(workshop),
            *self._constant_slices,
            online_seats,
            present_seats,
            workshop.roster.oracle_seat_id in present_seats,
            failed_jobs,
            bool(workshop.runs),
        )
        changes: dict[Audience, Frames] = {}
        for render in _list_affected_renderers(bytes(map(is_not, slices, previous_slices))):
            inputs: list[Any] = list(map(slices.__getitem__, _SLICE_INDICES_BY_RENDERER[render]))
            if (
                render in _INCREMENTAL_RENDERERS
                and (previous_entries := previous_slices[_SLICE_INDICES_BY_RENDERER[render][0]]) is not _UNSET
            ):
                inputs[0] = {
                    entry_key: entry
                    for entry_key, entry in inputs[0].items()
                    if entry is not previous_entries.get(entry_key, _UNSET)
                }
            for audience, section in render(*inputs):
                run_id = section.run if isinstance(section, RunSection) else None
                key = _get_section_key(type(section), run_id)
                frames = self._frames.setdefault(audience, {})
                if type(section) in _PAGED_TYPES:
                    pages = self._encode_changed_pages(audience, key, cast(PagedSection, section))
                    for page_key, frame in pages:
                        frames[page_key] = changes.setdefault(audience, {})[page_key] = frame
                    continue
                frame = encode_frame(section)
                if frames.get(key) != frame:
                    frames[key] = changes.setdefault(audience, {})[key] = frame
        self._slices = slices
        return changes

    def _encode_changed_pages(
        self, audience: Audience, key: str, section: PagedSection
    ) -> Iterator[tuple[str, bytes]]:
        """Yield the key and frame of each changed page.

        An emptied page is sent too: no frame is withdrawn.
        """
        previous_pages = self._pages.get((audience, key), {})
        pages = self._pages[audience, key] = split_section(section, previous_pages)
        for index, page in pages.items():
            if page != previous_pages.get(index):
                page_key = f"{key}#{index}" if index else key
                yield page_key, encode_frame(PageView(index, page) if index else page)

    def get_frames(self, audiences: Iterable[Audience]) -> Frames:
        """Return every cached frame for `audiences`."""
        return {key: frame for audience in audiences for key, frame in self._frames.get(audience, {}).items()}
