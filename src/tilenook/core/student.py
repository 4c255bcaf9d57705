"""Student's t, for 95% intervals."""

_Z = 1.959964
_SMALL_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: past the table, by the Cornish-Fisher series."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (_Z, 2.372272, 2.822499, 2.555850, 1.589534)
    return sum(term / freedom**power for power, term in enumerate(terms))
