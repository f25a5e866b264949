"""Distinct types for the runtime's string identifiers, so that mypy catches one passed for another."""

from typing import NewType

# A join code in canonical form. Text from a client becomes one through `normalize_code`.
WorkshopCode = NewType("WorkshopCode", str)
# One server process in a cluster. It is random, and changes at every start.
NodeId = NewType("NodeId", str)
# One uninterrupted lease of one node, as "NODE.NUMBER". Workshops are owned by a term, not by a node.
LeaseTerm = NewType("LeaseTerm", str)
