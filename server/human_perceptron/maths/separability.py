"""Test whether a bag is linearly separable and, if it is not, find a smallest set of conflicting cards.

A separating line exists exactly when the convex hulls of the two labels are disjoint. By Kirchberger's
theorem, a bag that is not separable has a subset of at most four cards that is not separable either. All
arithmetic is on integers.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import gcd

from human_perceptron.maths.decimals import scale_to_integers
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card

Point = tuple[int, int]

# Finding three collinear cards takes quadratic time. This many steps cover any bag of up to 700 cards.
_MAX_COLLINEAR_SEARCH_STEPS = 250_000


def is_separable(cards: Sequence[Card]) -> bool:
    """Return whether some line classifies all `cards` correctly."""
    tables, chairs = _index_points(cards)
    return not _have_intersecting_hulls(list(tables), list(chairs))


def find_smallest_conflict(cards: Sequence[Card]) -> tuple[int, ...]:
    """Return the indices of a smallest subset of `cards` that no line separates, or () if they are separable.

    It looks for two cards at the same point, then for a card between two of the other label, and then for
    four cards. Above 700 cards it may return four although three other, collinear cards conflict. Each of the
    four is still necessary.
    """
    tables, chairs = _index_points(cards)
    if not _have_intersecting_hulls(list(tables), list(chairs)):
        return ()
    witnesses = chain(
        ((tables[point], chairs[point]) for point in tables if point in chairs),
        _iterate_collinear_conflicts(tables, chairs),
        _iterate_collinear_conflicts(chairs, tables),
    )
    return tuple(sorted(next(witnesses, None) or _minimize_conflict(tables, chairs)))


def _index_points(cards: Sequence[Card]) -> tuple[dict[Point, int], dict[Point, int]]:
    """Return, for tables and for chairs, a map from each distinct point to the index of its first card."""
    xs, _ = scale_to_integers([card.x for card in cards])
    ys, _ = scale_to_integers([card.y for card in cards])
    points_by_label: dict[int, dict[Point, int]] = {TABLE: {}, CHAIR: {}}
    for index, card in enumerate(cards):
        points_by_label[card.label].setdefault((xs[index], ys[index]), index)
    return points_by_label[TABLE], points_by_label[CHAIR]


def compute_cross_product(origin: Point, p: Point, q: Point) -> int:
    """Return (p − origin) × (q − origin), which is positive for a left turn and 0 for collinear points."""
    return (p[0] - origin[0]) * (q[1] - origin[1]) - (p[1] - origin[1]) * (q[0] - origin[0])


def compute_convex_hull(points: list[Point]) -> list[Point]:
    """Return the hull vertices of distinct `points`, anticlockwise from the smallest.

    This is Andrew's monotone chain algorithm.
    """

    def build_half_hull(sorted_points: list[Point]) -> list[Point]:
        vertices: list[Point] = []
        for point in sorted_points:
            while len(vertices) > 1 and compute_cross_product(vertices[-2], vertices[-1], point) <= 0:
                vertices.pop()
            vertices.append(point)
        return vertices[:-1]

    points = sorted(points)
    return build_half_hull(points) + build_half_hull(points[::-1]) or points


def _iterate_edges(hull: list[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*hull, hull[0]])


def _contains_point(hull: list[Point], point: Point) -> bool:
    """Return whether `point` is inside `hull` or on its boundary."""
    if len(hull) < 3 and not hull[0] <= point <= hull[-1]:
        return False
    return all(compute_cross_product(p, q, point) >= 0 for p, q in _iterate_edges(hull))


def compute_minkowski_sum(first: list[Point], second: list[Point]) -> list[Point]:
    """Return the Minkowski sum of two convex hulls, by merging their edges in order of angle."""
    edge_stacks = [
        [(q[0] - p[0], q[1] - p[1]) for p, q in _iterate_edges(hull) if p != q][::-1]
        for hull in (first, second)
    ]
    first_edges, second_edges = edge_stacks
    x, y = first[0][0] + second[0][0], first[0][1] + second[0][1]
    vertices = {(x, y)}
    while first_edges or second_edges:
        is_first_next = not second_edges or (
            bool(first_edges) and compute_cross_product((0, 0), first_edges[-1], second_edges[-1]) >= 0
        )
        if first_edges and second_edges and (first_edges[-1] > (0, 0)) != (second_edges[-1] > (0, 0)):
            is_first_next = first_edges[-1] > (0, 0)  # The lower half of a hull comes before the upper half.
        dx, dy = (first_edges if is_first_next else second_edges).pop()
        x, y = x + dx, y + dy
        vertices.add((x, y))
    return compute_convex_hull(list(vertices))


def _have_intersecting_hulls(tables: list[Point], chairs: list[Point]) -> bool:
    if not tables or not chairs:
        return False
    # The hulls intersect exactly when their Minkowski difference contains the origin.
    return _contains_point(
        compute_minkowski_sum(
            compute_convex_hull(tables), compute_convex_hull([(-x, -y) for x, y in chairs])
        ),
        (0, 0),
    )


def _iterate_collinear_conflicts(
    inner: dict[Point, int], outer: dict[Point, int]
) -> Iterator[tuple[int, ...]]:
    """Yield the card indices of each point of `inner` and two points of `outer` that it lies between."""
    hull = compute_convex_hull(list(outer))
    step_count = 0
    for (x, y), middle_index in inner.items():
        if step_count > _MAX_COLLINEAR_SEARCH_STEPS:
            return
        step_count += len(hull)
        if not _contains_point(hull, (x, y)):
            continue
        step_count += len(outer)
        index_by_direction: dict[Point, int] = {}
        for (px, py), end_index in outer.items():
            divisor = gcd(px - x, py - y)
            dx, dy = (px - x) // divisor, (py - y) // divisor
            if (-dx, -dy) in index_by_direction:
                yield middle_index, end_index, index_by_direction[-dx, -dy]
            index_by_direction[dx, dy] = end_index


def _minimize_conflict(tables: dict[Point, int], chairs: dict[Point, int]) -> list[int]:
    """Return the card indices of a minimal conflict between `tables` and `chairs`, which share no point.

    Each pass splits the hull vertices into eight chunks, and drops every chunk without which the hulls still
    intersect. A conflict needs at most four chunks, so each pass drops about half of the vertices or more.
    """
    conflict_points = compute_convex_hull(list(tables)) + compute_convex_hull(list(chairs))
    while True:
        chunk_size = -(-len(conflict_points) // 8)
        for start in reversed(range(0, len(conflict_points), chunk_size)):
            remaining_points = conflict_points[:start] + conflict_points[start + chunk_size :]
            if _have_intersecting_hulls(
                [p for p in remaining_points if p in tables], [p for p in remaining_points if p in chairs]
            ):
                conflict_points = remaining_points
        if chunk_size == 1:
            return [tables[point] if point in tables else chairs[point] for point in conflict_points]
