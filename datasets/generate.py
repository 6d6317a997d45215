"""How the generated presets were made. Links name a preset by its id, so a released file never changes."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_iris, make_moons

from predecon.data.csv_writer import write_csv
from predecon.data.dataset import make_default_axes

type Groups = dict[str, NDArray[np.float64]]
Random = np.random.RandomState
_IRIS_AXES = {
    "iris-petals": ("petal length (cm)", "petal width (cm)"),
    "iris": ("sepal length", "sepal width", "petal length", "petal width"),
}


def make_line(random: Random, count: int, start: float, end: float, offset: float, axis: int) -> NDArray[np.float64]:
    """Points along that axis, unevenly spaced and slightly off the line."""
    along = np.linspace(start, end, count) + random.normal(0, (end - start) / count, count)
    return np.roll(np.column_stack([along, random.normal(offset, 0.03, count)]), axis, axis=1)


def make_crossing_lines(random: Random) -> Groups:
    return {
        "horizontal": make_line(random, 130, 0.5, 9.5, 4.5, axis=0),
        "vertical": make_line(random, 130, 0.5, 9.5, 6, axis=1),
        "noise": random.uniform(0, 10, (40, 2)),
    }


def make_diagonal_lines(random: Random) -> Groups:
    rotation = np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    rotated = ((points - 5) @ rotation + 5 for points in make_crossing_lines(random).values())
    return dict(zip(("rising", "falling", "noise"), rotated, strict=True))


def make_street_grid(random: Random) -> Groups:
    streets = {f"street {number}": make_line(random, 140, 0, 14, 4 * number - 3, 0) for number in (1, 2, 3)}
    avenues = {f"avenue {number}": make_line(random, 100, 0, 10, 5 * number - 3, 1) for number in (1, 2, 3)}
    return streets | avenues | {"noise": random.uniform(0, [14, 10], (40, 2))}


def make_parallel_lines(random: Random) -> Groups:
    """The gaps along a line are wider than those between the lines."""
    along = np.cumsum(random.uniform(0.15, 0.75, (3, 22)), axis=1)
    across = random.normal(np.c_[[1, 1.4, 1.8]], 0.01, along.shape)
    return {f"line {row + 1}": np.column_stack([along[row], across[row]]) for row in range(3)}


def make_line_and_blob(random: Random) -> Groups:
    return {"line": make_line(random, 60, 0.5, 7.5, 1, axis=0), "blob": random.normal([4, 3.5], 0.12, (40, 2))}


def make_two_moons(random: Random) -> Groups:
    points, moon = make_moons(300, noise=0.05, random_state=random)
    return {"upper": 3 * points[moon == 0], "lower": 3 * points[moon == 1]}


def make_uneven_density(random: Random) -> Groups:
    return {
        "dense left": random.normal([1.2, 3], 0.18, (90, 2)),
        "dense right": random.normal([2.4, 3], 0.18, (90, 2)),
        "sparse": random.normal([7.5, 3], 1.2, (60, 2)),
    }


def make_large(random: Random) -> Groups:
    groups = {"noise": random.uniform(0, [140, 100], (2000, 2))}
    for number in range(6):
        start, end = random.uniform(0, 25), random.uniform(115, 140)
        groups[f"horizontal {number + 1}"] = make_line(random, 1700, start, end, 10 + 16 * number, axis=0)
        groups[f"vertical {number + 1}"] = make_line(random, 1300, start / 3, end - 40, 15 + 22 * number, axis=1)
    return groups


def load_iris_petals(random: Random) -> Groups:
    return {name: points[:, 2:] for name, points in load_iris_flowers(random).items()}


def load_iris_flowers(random: Random) -> Groups:
    iris = load_iris()
    return {str(name): iris.data[iris.target == kind] for kind, name in enumerate(iris.target_names)}


def make_subspace_clusters(random: Random, dimension: int, centers: list[dict[int, float]]) -> Groups:
    """Each cluster is tight around its center's attributes, and uniform in all others, as the noise is."""
    groups = {"noise": random.uniform(0, 10, (30, dimension))}
    for name, center in zip("ABC", centers, strict=True):
        groups[name] = random.uniform(0, 10, (100, dimension))
        groups[name][:, list(center)] = random.normal(list(center.values()), 0.08, (100, len(center)))
    return groups


def make_irrelevant_attributes(random: Random) -> Groups:
    return make_subspace_clusters(random, 10, [{0: 3, 1: 3}, {0: 5, 1: 6}, {0: 7, 1: 4}])


def make_three_subspaces(random: Random) -> Groups:
    return make_subspace_clusters(random, 6, [{0: 8, 1: 3}, {2: 1, 3: 8}, {1: 1, 4: 1, 5: 9}])


def main() -> None:
    generators = {
        "crossing-lines": make_crossing_lines,
        "diagonal-lines": make_diagonal_lines,
        "street-grid": make_street_grid,
        "parallel-lines": make_parallel_lines,
        "line-and-blob": make_line_and_blob,
        "moons": make_two_moons,
        "uneven-density": make_uneven_density,
        "large": make_large,
        "iris-petals": load_iris_petals,
        "iris": load_iris_flowers,
        "irrelevant-attributes": make_irrelevant_attributes,
        "three-subspaces": make_three_subspaces,
    }
    for preset_id, make in generators.items():
        groups = dict(sorted(make(Random(1)).items(), key=lambda group: group[0] == "noise"))
        columns = np.vstack(list(groups.values())).round(2).T.tolist()
        axes = _IRIS_AXES.get(preset_id, make_default_axes(len(columns)))
        classes = [name for name, points in groups.items() for _ in points]
        with Path(__file__).with_name(f"{preset_id}.csv").open("w", newline="") as output:
            write_csv(output, [*axes, "class"], [*columns, classes])


if __name__ == "__main__":
    main()
