from itertools import pairwise, product

from hypothesis import given, settings

from predecon import dbscan
from predecon.analysis.reachability import find_relation
from tests.support.cases import WORKED, generate_tie_cases, run_algorithm
from tests.support.reference import Reference


@settings(max_examples=60)
@given(generate_tie_cases())
def test_relations_match_reference(case):
    run, reference = run_algorithm(*case), Reference(case[0], **case[1])
    reach = [reference.find_reachable(point) for point in range(len(case[0]))]
    for start, end in product(range(min(len(reach), 5)), repeat=2):
        found = find_relation(run, start, end)
        holds = {
            "directly reachable": end in reference.list_directly_reachable(start),
            "reachable": end in reach[start],
            "connected": any({start, end} <= reached for reached in reach),
            "none": True,
        }
        assert found.kind == next(get_kind for get_kind in holds if holds[get_kind])
        assert all(q in reference.list_directly_reachable(p) for links in found.chains for p, q in pairwise(links))


def test_manhattan_exam_matches_answer_key():
    exam = WORKED["manhattan-exam"]
    get_index = exam["names"].index

    def get_kind(eps, minpts, start, end):
        return find_relation(dbscan(exam["points"], eps, minpts, "manhattan"), get_index(start), get_index(end)).kind

    assert dbscan(exam["points"], 2, 4, "manhattan").core[[*map(get_index, "ABGM")]].tolist() == [
        True,
        True,
        True,
        False,
    ]
    assert (get_kind(2, 4, "M", "P"), get_kind(2, 3, "P", "S"), get_kind(1, 2, "A", "L")) == (
        "none",
        "connected",
        "none",
    )
