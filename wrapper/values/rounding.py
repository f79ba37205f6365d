"""What the sizes and the decimals of a table's numbers tell: accounts round all their sums alike."""

from decimal import Decimal

from wrapper.model.readings import Reading

LARGEST_PERCENT = LARGEST_PRICE = 1000
USUAL_PERCENT = 200
"""Debts and rates of enrolment pass 100%, but few whole columns pass this."""


def size_of(reading: Reading) -> Decimal:
    return reading.value if isinstance(reading.value, Decimal) else Decimal(0)


def decimals_of(reading: Reading) -> int:
    return -int(size_of(reading).as_tuple().exponent)
