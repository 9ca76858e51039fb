"""Times to and from a few junctions at the edges of the map, which guide the search for a route.

They are the landmarks of Goldberg and Harrelson's ALT, a word that here means a sort of place.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra

from commute.apps.places.atlas.network import NEVER_S

BEACONS = 8


def beacon_times(turns: sparse.csr_array, heads: NDArray[Any]) -> NDArray[np.float32]:
    """As `Graph.beacons`. `heads` is the junction that each state leads to."""
    roads = _between_junctions(turns, heads)
    _, parts = connected_components(roads, connection="strong")
    mainland = parts == np.bincount(parts).argmax()
    nearest_s = dijkstra(roads, indices=mainland.argmax())
    columns: list[NDArray[Any]] = []
    for _ in range(BEACONS):  # each as far as can be from those before it
        beacon = np.where(mainland, nearest_s, -1).argmax()
        away, back = (dijkstra(way, indices=beacon) for way in (roads, roads.T))
        nearest_s = np.minimum(nearest_s, away) if columns else away
        columns += [-away, back]
    return np.column_stack(columns).clip(-NEVER_S, NEVER_S).astype(np.float32)


def _between_junctions(turns: sparse.csr_array, heads: NDArray[Any]) -> sparse.csr_array:
    """The cheapest turn from each junction to the next: a smaller graph, and never a slower one."""
    edges, size = turns.tocoo(), int(heads.max()) + 1
    order = edges.data.argsort()
    starts, ends = heads[edges.row[order]], heads[edges.col[order]]
    _, first = np.unique(starts * size + ends, return_index=True)
    return sparse.csr_array((edges.data[order][first], (starts[first], ends[first])), (size, size))
