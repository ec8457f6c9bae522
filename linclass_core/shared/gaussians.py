"""Full-covariance Gaussians for each class: the estimates behind LDA, QDA and Fisher's discriminant."""

import numpy as np

from linclass_core.arrays import Floats, Indices
from linclass_core.budget import chunks, should_stop
from linclass_core.numerics.whitening import Whitening
from linclass_core.shared.generative import VARIANCE_FLOOR, GenerativeClassifier, Priors
from linclass_core.shared.validation import check_whole


class ClassGaussians:
    """Class means and covariances, held in whitened coordinates z so that the units of the features do not matter.

    centres: (K, R). Class k's covariance is axes[k] · diag(variances[k]) · axes[k]ᵀ.
    floored: (K,), the classes whose covariance was singular.
    """

    def __init__(self, X: Floats, codes: Indices, ddof: int, *, pooled: bool) -> None:
        self.whitening = Whitening(X)
        z = self.whitening.apply(X)
        counts = np.bincount(codes)
        self.centres = np.empty((len(counts), len(z)))
        covariances = np.zeros((1 if pooled else len(counts), len(z), len(z)))
        for code, count in enumerate(counts):
            should_stop()
            members = z.compress(codes == code, axis=1)
            self.centres[code] = members.sum(axis=1) / count
            deviations = members - self.centres[code][:, None]
            covariances[0 if pooled else code] += deviations @ deviations.T

        if pooled:
            covariances /= max(len(X) - ddof * len(counts), 1)
        else:
            covariances /= np.maximum(counts - ddof, 1)[:, None, None]
        # With many features these matrices are large, so each gives its place to its axes.
        variances, axes = np.empty(covariances.shape[:2]), covariances
        for part in chunks(len(covariances), len(z) ** 2):
            variances[part], axes[part] = np.linalg.eigh(covariances[part])
        flat = variances <= 1e-14 * variances[:, -1:] + max(self.whitening.rounding, 1e-12) ** 2
        copies = len(counts) if pooled else 1
        self.variances = np.where(flat, VARIANCE_FLOOR, variances).repeat(copies, axis=0)
        self.axes = list(axes) * copies  # the classes share a pooled matrix
        self.floored = flat.any(axis=1).repeat(copies)

    def means(self) -> Floats:
        """Return μ_k in the units of the input, shape (K, D)."""
        return self.whitening.mean + self.centres @ self.whitening.backward.T

    def projected_roots(self, directions: Floats) -> Floats:
        """Return A L_k, shape (K, P, R), for A of shape (P, D). In the units of the input, Σ_k = L_k L_kᵀ."""
        whitened = directions @ self.whitening.backward
        pairs = zip(self.axes, self.variances, strict=True)
        return np.array([whitened @ (axes * np.sqrt(variances)) for axes, variances in pairs])

    def sphering(self, code: int) -> Floats:
        """Return the (R, R) map of z under which a class's covariance is the identity."""
        return (self.axes[code] / np.sqrt(self.variances[code])).T

    def log_density(self, X: Floats) -> Floats:
        """Return ln N(x | μ_k, Σ_k) = −½ (x − μ_k)ᵀ Σ_k⁻¹ (x − μ_k) − ½ ln |2πΣ_k|, shape (K, N)."""
        z = self.whitening.apply(X)
        distances = np.empty((len(self.centres), len(X)))
        for code, centre in enumerate(self.centres):
            sphered = self.sphering(code) @ (z - centre[:, None])
            distances[code] = np.einsum("rn,rn->n", sphered, sphered)
        log_determinants = np.log(2 * np.pi * self.variances).sum(axis=1) + 2 * self.whitening.log_volume
        return -0.5 * (distances + log_determinants[:, None])

    def linear_weights(self) -> Floats:
        """For a pooled covariance, return w_k = Σ⁻¹μ_k and w_k0 = −½ μ_kᵀΣ⁻¹μ_k, shape (K, D+1), bias first.

        The means are measured from the centre of the data, which changes every class's score by the same amount.
        """
        sphered = self.centres @ self.sphering(0).T
        biases = -0.5 * (sphered**2).sum(axis=1, keepdims=True)
        return self.whitening.to_input(np.hstack([biases, sphered @ self.sphering(0)]))


class GaussianClassifier(GenerativeClassifier):
    """p(x | C_k) = N(x | μ_k, Σ_k), with `means_` of shape (K, D) and `covariances_` of shape (K, D, D)."""

    def __init__(self, ddof: int = 0, priors: Priors = None) -> None:
        self.ddof = ddof
        self.priors = priors

    @property
    def covariances_(self) -> Floats:
        return self.projected_covariances(np.eye(self.n_features_in_))

    def projected_covariances(self, directions: Floats) -> Floats:
        """Return A Σ_k Aᵀ for A of shape (P, D): the covariances of Ax, shape (K, P, P)."""
        roots = self._gaussians.projected_roots(directions)
        return roots @ roots.transpose(0, 2, 1)

    def _fit_gaussians(self, X: Floats, codes: Indices, *, pooled: bool) -> None:
        n_classes, n_features = len(self._fit_priors(codes)), X.shape[1]
        self._gaussians = ClassGaussians(X, codes, check_whole("ddof", self.ddof, 0), pooled=pooled)
        self.means_ = self._gaussians.means()
        in_covariances = (1 if pooled else n_classes) * n_features * (n_features + 1) // 2
        self.n_parameters_ = n_classes * n_features + in_covariances + n_classes - 1
        self.notes_ += self._gaussians.whitening.notes()
        self._note_variance_floor(self._gaussians.floored)

    def _log_likelihood(self, X: Floats) -> Floats:
        return self._gaussians.log_density(X)

    def _draw(self, codes: Indices, random: np.random.RandomState) -> Floats:
        gaussians, points = self._gaussians, self.means_[codes]
        for code, (axes, variances) in enumerate(zip(gaussians.axes, gaussians.variances, strict=True)):
            chosen = codes == code
            along_axes = random.standard_normal((int(chosen.sum()), len(variances))) * np.sqrt(variances)
            points[chosen] += along_axes @ axes.T @ gaussians.whitening.backward.T
        return points
