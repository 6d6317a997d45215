import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

from predecon import PreDeCon
from tests.support.cases import RED_PARAMETERS, RED_POINTS


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_estimator_passes_scikit_learn_checks():
    assert {result["status"] for result in check_estimator(PreDeCon())} <= {"passed", "skipped"}


def test_estimator_works_in_pipeline():
    pipeline = make_pipeline(FunctionTransformer(), PreDeCon(**RED_PARAMETERS))
    assert pipeline.fit_predict(RED_POINTS).tolist() == [0] * 6 + [1] * 6
    assert pipeline[-1].core_sample_indices_.tolist() == [1, 2, 3, 4, 6, 7, 9, 10]
