"""The numerical work behind the Gaussian copula.

Each member has a hidden standard normal variable, and is right when it falls below
Φ⁻¹(accuracy). Any two of these variables have the same *latent* correlation. It is held
as an angle, whose cosine it is, because that keeps its precision when it is close to 1.
"""

import math

import numpy as np

from .._tables import Array
from .._tables.blocks import blocks
from .distributions import normal_quantile

# Past this many standard deviations, members are unanimous to the last digit.
_FAR = 10


def correlation_at(angle: float, accuracy: float) -> float:
    """Return the correlation of the right/wrong indicators, by Owen's T function."""
    from scipy.special import owens_t

    disagreement = 4 * owens_t(normal_quantile(accuracy), math.tan(angle / 2))
    return float(1 - disagreement / (2 * accuracy * (1 - accuracy)))


def widest_angle(size: float) -> float:
    """The latent correlation among `size` variables is at least −1 / (size − 1)."""
    return math.acos(-1 / (size - 1))


def find_angle(size: float, accuracy: float, correlation: float) -> float:
    """Return the angle that gives the indicators this correlation."""
    from scipy.optimize import brentq

    def excess(angle: float) -> float:
        return correlation_at(angle, accuracy) - correlation

    widest = widest_angle(size if correlation < 0 else math.inf)
    if excess(widest) >= 0:
        return widest
    return float(brentq(excess, 0, widest, xtol=1e-18, maxiter=500))


def pmf(size: int, accuracy: float, angle: float) -> Array:
    """Return the chance of each number of right votes, for three members or more.

    Given the part z that their hidden variables share, members are independent, and
    right with chance Φ(centre + spread × z). What remains is to average over z.
    """
    latent, own_part = math.cos(angle), math.sqrt(2) * math.sin(angle / 2)
    centre, spread = (
        normal_quantile(accuracy) / own_part,
        math.sqrt(abs(latent)) / own_part,
    )
    average = _average_real if latent > 0 else _average_imaginary
    chances = average(size, centre, spread).clip(min=0)
    return np.asarray(chances / chances.sum())


def _average_real(size: int, centre: float, spread: float) -> Array:
    """The trapezium rule, with points closest where the binomial changes fastest."""
    ends = np.arcsinh((centre + spread * np.array([-_FAR, _FAR])) / 3)
    step = min(0.15 / math.sqrt(size), 0.03, (ends[1] - ends[0]) / 200)
    grid = np.arange(ends[0], ends[1], step)
    ease = 3 * np.sinh(grid)
    log_weights = np.log(np.cosh(grid)) - ((ease - centre) / spread) ** 2 / 2
    mixed = abs(ease) <= _FAR
    chances = _add_binomials(size, ease[mixed], log_weights[mixed])
    chances[0] += np.exp(log_weights[ease < -_FAR]).sum()
    chances[-1] += np.exp(log_weights[ease > _FAR]).sum()
    return chances


def _average_imaginary(size: int, centre: float, spread: float) -> Array:
    """A negative latent correlation has an imaginary root, and the average still holds.

    The halves z < 0 and z > 0 are conjugate, so one is enough. Tilting it off the real
    line leaves the integral as it is, and damps the integrand's oscillation.
    """
    log_z = np.arange(-34, 14, 0.04) - 1j * math.copysign(0.25, centre)
    z = np.exp(log_z)
    return _add_binomials(size, centre + 1j * spread * z, log_z - z**2 / 2)


def _add_binomials(size: int, ease: Array, log_weights: Array) -> Array:
    """Add up weighted binomial distributions whose accuracies are Φ(ease)."""
    from scipy.special import gammaln, log_ndtr

    k = np.arange(size + 1)
    log_ways = gammaln(size + 1) - gammaln(k + 1) - gammaln(size - k + 1)
    log_right, log_wrong = log_ndtr(ease)[:, None], log_ndtr(-ease)[:, None]
    chances = np.zeros(size + 1)
    for rows in blocks(len(ease), k.nbytes):
        logs = log_ways + k * log_right[rows] + (size - k) * log_wrong[rows]
        chances += np.exp(logs + log_weights[rows, None]).real.sum(axis=0)
    return chances
