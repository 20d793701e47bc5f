"""Seeded graphs of namesakes, in which each edge is an email that its two ends share."""

import random
from itertools import combinations, pairwise
from typing import NamedTuple


class Graph(NamedTuple):
    size: int
    edges: list[tuple[int, int]]
    middle_names: dict[int, str]
    called_different: list[tuple[int, int]]

    @property
    def nodes(self):
        return range(1, self.size + 1)

    @property
    def conflicts(self):
        clashes = [
            (a, b)
            for a, b in combinations(sorted(self.middle_names), 2)
            if self.middle_names[a] != self.middle_names[b]
        ]
        return {*clashes, *self.called_different}

    def components(self):
        """Those of two or more, by union-find."""
        parents = {node: node for node in self.nodes}

        def root(node):
            while parents[node] != node:
                node = parents[node]
            return node

        for a, b in self.edges:
            parents[root(a)] = root(b)
        members = {}
        for node in self.nodes:
            members.setdefault(root(node), []).append(node)
        return sorted(group for group in members.values() if len(group) > 1)


def path(size, *, shuffled=False, closed=False):
    nodes = list(range(1, size + 1))
    if shuffled:
        random.Random(size).shuffle(nodes)
    else:
        nodes.sort(key=str)  # The order of their ids.
    return Graph(size, list(pairwise(nodes + nodes[:1] if closed else nodes)), {}, [])


def random_graph(seed, size, edges, conflicts=0):
    dice = random.Random(seed)
    pairs = list(combinations(range(1, size + 1), 2))
    named = dice.sample(range(1, size + 1), dice.randint(0, 2 * conflicts))
    return Graph(
        size,
        dice.sample(pairs, edges),
        {node: dice.choice(["Maud", "Ingrid", "Thea"]) for node in named},
        dice.sample(pairs, dice.randint(0, conflicts)),
    )


def records(graph):
    return [{"middle_name": graph.middle_names.get(node)} for node in graph.nodes]


def emails(case, graph):
    return [
        {"contact_id": f"{case}-{node}", "email": f"kestrel{number}@corvane.com"}
        for number, edge in enumerate(graph.edges)
        for node in edge
    ]
