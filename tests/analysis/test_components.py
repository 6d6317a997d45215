import numpy as np
from hypothesis import given

from predecon.analysis.components import find_components
from tests.support.cases import generate_tie_cases, run_algorithm


@given(generate_tie_cases())
def test_components_match_expansion(case):
    run = run_algorithm(*case)
    parts = find_components(run)
    assert parts.labels.tolist() == run.labels.tolist()
    assert parts.cores.tolist() == np.where(run.core, run.labels, -1).tolist()
