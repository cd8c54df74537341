"""Property tests that would also hold if every input were refused must count what was accepted."""

from hypothesis import example, given

from ls_mbcoref.problems import MbcorefError
from tests.support import seeded


def accepted_share(check, inputs, examples=100, *, also=()):
    """Return the share of inputs for which `check` returns something true. It may raise only a one-line error."""
    outcomes = []

    def attempt(value):
        try:
            outcomes.append(bool(check(value)))
        except MbcorefError as error:
            assert "\n" not in str(error)
            outcomes.append(False)

    test = given(inputs)(attempt)
    for value in also:
        test = example(value)(test)
    seeded(examples)(test)()
    return outcomes.count(True) / len(outcomes)
