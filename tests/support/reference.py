"""Both algorithms in exact arithmetic, straight from the definitions. Slow, and shares no code with the engine."""

from collections import deque
from fractions import Fraction


def to_fraction(number):
    return number if isinstance(number, Fraction) else Fraction(str(number))


class Reference:
    def __init__(self, points, eps, minpts, delta=None, kappa=100, max_pdim=None, metric="euclidean", eps_squared=None):
        self.points = [[to_fraction(value) for value in point] for point in points]
        self.metric = metric
        indices = range(len(self.points))
        limit = to_fraction(eps) ** 2 if eps_squared is None else to_fraction(eps_squared)
        self.neighbors = [[q for q in indices if self.compute_squared(p, q) <= limit] for p in indices]
        self.variances = [
            [
                sum(gaps) / len(neighbors)
                for gaps in zip(*(self.compute_squared_gaps(p, q) for q in neighbors), strict=True)
            ]
            for p, neighbors in enumerate(self.neighbors)
        ]
        preferred = [[delta is not None and value <= to_fraction(delta) for value in row] for row in self.variances]
        self.weights = [[to_fraction(kappa) if is_preferred else 1 for is_preferred in row] for row in preferred]
        self.allowed = [max_pdim is None or sum(row) <= max_pdim for row in preferred]
        self.weighted = [
            [q for q in neighbors if delta is None or self.compute_weighted_squared(p, q) <= limit]
            for p, neighbors in enumerate(self.neighbors)
        ]
        self.core = [self.allowed[p] and len(self.weighted[p]) >= minpts for p in indices]
        self.labels = self._expand()

    def compute_squared_gaps(self, p, q):
        return [(a - b) ** 2 for a, b in zip(self.points[p], self.points[q], strict=True)]

    def compute_squared(self, p, q):
        if self.metric == "manhattan":
            return sum(abs(a - b) for a, b in zip(self.points[p], self.points[q], strict=True)) ** 2
        return (max if self.metric == "chebyshev" else sum)(self.compute_squared_gaps(p, q))

    def compute_directed_squared(self, p, q):
        return sum(weight * gap for weight, gap in zip(self.weights[p], self.compute_squared_gaps(p, q), strict=True))

    def compute_weighted_squared(self, p, q):
        return max(self.compute_directed_squared(p, q), self.compute_directed_squared(q, p))

    def list_directly_reachable(self, p):
        return [q for q in self.weighted[p] if self.core[p] and self.allowed[q]]

    def find_reachable(self, p):
        found, queue = set(), deque([p])
        while queue:
            new = set(self.list_directly_reachable(queue.popleft())) - found
            found |= new
            queue.extend(new)
        return found

    def _expand(self):
        labels = [-1] * len(self.points)
        for p in range(len(labels)):
            if self.core[p] and labels[p] == -1:
                cluster = max(labels) + 1
                for q in self.find_reachable(p):
                    if labels[q] == -1:
                        labels[q] = cluster
        return labels
