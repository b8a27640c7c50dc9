"""The one way in which a figure is rounded for reading: a half goes away from zero, as in a spreadsheet.

No Django, so that commands can use it too.
"""

from decimal import ROUND_HALF_UP, Decimal, localcontext

TRUSTED_DIGITS = 12  # Later ones are the noise of binary arithmetic, which must not decide which way a half goes.


def without_noise(value: float) -> float:
    """The value cut to TRUSTED_DIGITS significant digits, so that 0.1 + 0.2 gives 0.3."""
    return float(f"{value:.{TRUSTED_DIGITS}g}")


def rounded(value: float, spec: str) -> str:
    """Formats the value by `spec`, with a half rounded away from zero. `format` would make 0.625 into 0.62."""
    if spec == "d":
        return format(value, spec)
    with localcontext(rounding=ROUND_HALF_UP):
        return format(Decimal(repr(without_noise(value))), spec)
