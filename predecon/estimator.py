"""PreDeCon as a scikit-learn estimator."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import validate_data

from predecon.core.clustering import predecon
from predecon.core.parameters import DEFAULT_KAPPA


class PreDeCon(ClusterMixin, BaseEstimator):
    """The parameters are those of `predecon`. The defaults suit standardized data.

    After `fit` there are `labels_` (-1 is noise), `core_sample_indices_`, `variances_` and `weights_`.
    """

    def __init__(
        self,
        eps: float = 0.5,
        minpts: int = 5,
        delta: float = 0.0025,
        kappa: float = DEFAULT_KAPPA,
        max_pdim: int | None = None,
    ) -> None:
        self.eps = eps
        self.minpts = minpts
        self.delta = delta
        self.kappa = kappa
        self.max_pdim = max_pdim

    def fit(self, X: ArrayLike, y: Any = None) -> PreDeCon:
        validate_data(self, X)  # what it returns may have lost digits
        run = predecon(X, **self.get_params())
        self.labels_ = run.labels
        self.core_sample_indices_ = np.flatnonzero(run.core)
        self.variances_ = run.variances
        self.weights_ = run.weights
        return self
