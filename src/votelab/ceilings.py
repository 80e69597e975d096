"""The accuracy that each model's vote tends to as its size grows without limit.

A huge vote wins the examples on which a member's chance is above ½, and half of those
on which it is exactly ½. A small vote may score more than this limit. The arguments
are those of the model, less `size`; no huge jury has a negative correlation.
"""

import math

from ._numerics import copula
from ._numerics.distributions import beta_cdf, normal_cdf, normal_quantile
from ._tables.arguments import as_correlation, as_probability
from ._tables.ties import credit_for_margin
from .dependence import (
    Kinds,
    kinds_copying_alone,
    kinds_copying_together,
    kinds_under_noise,
)

_HUGE = "for a jury that grows without limit"


def noisy_leader(leader_accuracy: float, flip: float) -> float:
    """Return the limit of `votelab.noisy_leader`: for `flip` < ½, the leader's accuracy.

    Examples
    --------
    >>> vl.ceilings.noisy_leader(0.62, 0.1)
    0.62
    """
    return _share_won(kinds_under_noise(leader_accuracy, flip))


def copy_leader(accuracy: float, correlation: float) -> float:
    r"""Return the limit of `votelab.copy_leader`.

    For :math:`p > 1/2` it is 1 if :math:`(1 - \sqrt{\rho})\,p > 1/2`, since a wrong
    leader is then outvoted, and :math:`p` if that product is below ½.

    Examples
    --------
    >>> vl.ceilings.copy_leader(0.6, 0.3), vl.ceilings.copy_leader(0.6, 0.01)
    (0.6, 1.0)
    """
    return _share_won(kinds_copying_alone(accuracy, correlation))


def copy_together(accuracy: float, correlation: float) -> float:
    r"""Return the limit of `votelab.copy_together`: for p > ½, :math:`1 - \rho q`.

    Examples
    --------
    >>> round(vl.ceilings.copy_together(0.6, 0.3), 6)
    0.88
    """
    return _share_won(kinds_copying_together(accuracy, correlation))


def beta_binomial(accuracy: float, correlation: float) -> float:
    """Return the limit of `votelab.beta_binomial`: the beta's probability above ½.

    Examples
    --------
    >>> round(vl.ceilings.beta_binomial(0.6, 0.3), 6)
    0.643272
    """
    p, rho = as_probability("accuracy", accuracy), as_correlation(correlation, 0, _HUGE)
    if _is_edge(p, rho):
        return copy_together(p, rho)
    total = (1 - rho) / rho
    return beta_cdf(0.5, (1 - p) * total, p * total)


def gaussian_copula(accuracy: float, correlation: float) -> float:
    r"""Return the limit of `votelab.gaussian_copula`.

    It is :math:`\Phi(\Phi^{-1}(p) / \sqrt{r})`, where :math:`r` is the latent
    correlation.

    Examples
    --------
    >>> round(vl.ceilings.gaussian_copula(0.6, 0.3), 6)
    0.645783
    """
    p, rho = as_probability("accuracy", accuracy), as_correlation(correlation, 0, _HUGE)
    if _is_edge(p, rho):
        return copy_together(p, rho)
    latent = math.cos(copula.find_angle(math.inf, p, rho))
    return float(normal_cdf(normal_quantile(p) / math.sqrt(latent)))


def _is_edge(accuracy: float, correlation: float) -> bool:
    """Tell whether the setting is one at which these models all have the same limit."""
    return accuracy in (0, 0.5, 1) or 1 - correlation in (0, 1)


def _share_won(kinds: Kinds) -> float:
    # Rounding keeps a chance such as 0.8 × 0.625 at exactly one half.
    margins = [(share, round(chance - 0.5, 15)) for share, chance in kinds]
    won = sum(share * credit_for_margin(lead) for share, lead in margins)
    return min(1.0, float(won))
