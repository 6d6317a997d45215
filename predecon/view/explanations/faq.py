"""What students ask. Each answer is shown where its question comes up."""

from predecon.view.documents.blocks import Details, Paragraph

ANSWERS = {
    "itself": (
        "Does a point count itself?",
        "Yes. Its distance to itself is 0, so it is in its own neighborhood. So is each duplicate of it.",
    ),
    "on eps": (
        "Is exactly ε inside?",
        "Yes: the test is ≤ ε, and likewise ≤ δ for a variance. Ties come out here as they do on paper.",
    ),
    "recolored": (
        "Why did a noise point change color?",
        "“Noise” is only a first guess, for a point that is not core and that no cluster has reached yet. "
        "When a core point reaches it later, it becomes a border point of that cluster.",
    ),
    "not core": (
        "Is “not core” the same as noise?",
        "No. A point that is not core but that a core point reaches is a border point, and belongs to the "
        "cluster. Noise is what no core point reaches.",
    ),
    "small cluster": (
        "Why is a cluster smaller than minpts?",
        "A core point counts all its neighbors, but cannot always keep them. A border point stays with the "
        "first cluster that reached it.",
    ),
    "low variance": (
        "Why does low variance get the high weight?",
        "Low variance along an axis means that the neighbors agree on it: that is what the cluster has in "
        "common. The high weight makes any step along that axis long, so only points that agree stay close.",
    ),
    "numpy": (
        "Why does my variance differ from NumPy's?",
        "np.var measures the spread about the neighbors' mean. PreDeCon measures it about the point itself, "
        "and divides by the number of neighbors, the point included.",
    ),
    "whose weights": (
        "Whose weights do I use?",
        "Both. Measure once with each point's weights, and take the larger result. Two points are weighted "
        "neighbors only when each lies in the other's ellipse.",
    ),
    "root": (
        "Is the distance 10 or 100?",
        "With weight 100 and a gap of 1, the sum is 100 · 1² = 100, and the distance is its root, 10. "
        "The weight multiplies the squared gap, and the root comes last.",
    ),
    "all noise": (
        "Why is everything noise now?",
        "A cluster needs a core point, and no point has enough neighbors. A small ε or a large minpts does "
        "that. In PreDeCon so does a large δ: a point that prefers both axes has a tiny ellipse.",
    ),
    "kappa": (
        "Why does κ change nothing?",
        "κ acts only on preferred axes, and only on neighbors that lie off the point along them. Once those "
        "are out, a larger κ has nobody left to reject. If no variance is at most δ, κ is never used.",
    ),
    "diagonal": (
        "Why do diagonal lines fail?",
        "PreDeCon can prefer only the axes themselves. Along a diagonal, x and y vary equally, so a point "
        "prefers both or neither, and its ellipse never turns to follow the line.",
    ),
}


def build_faq_blocks(*topics: str) -> list[Details]:
    return [Details(ANSWERS[topic][0], [Paragraph(ANSWERS[topic][1])]) for topic in topics]
