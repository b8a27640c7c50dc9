import logging

from aura_site.log_format import WithoutLinks


def logged(message):
    return WithoutLinks().format(logging.makeLogRecord({"msg": message}))


def test_a_log_hides_a_raters_link():
    assert (
        logged("Internal Server Error: /join/abc.def/\nTraceback") == "Internal Server Error: /join/(hidden)\nTraceback"
    )


def test_a_log_hides_the_row_that_the_database_quotes():
    assert logged("Refused\nDETAIL:  Failing row contains (4).") == "Refused\nDETAIL: (hidden)"
