"""Saying in one way what is wrong with values that pydantic refused."""

from pydantic import ValidationError


def problems_in(error: ValidationError) -> list[str]:
    """One line for each problem, as "where: what", such as "zones.0.radius: Input should be a valid number".

    A problem with the values as a whole has no "where". No line ends with a full stop.
    """
    problems = []
    for problem in error.errors():
        where = ".".join(map(str, problem["loc"]))
        what = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{where}: {what}" if where else what)
    return problems
