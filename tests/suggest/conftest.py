import pytest

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest import load_suggester
from tests.support import unavailable


@pytest.fixture(scope="session", params=["light", pytest.param("neural", marks=pytest.mark.slow)])
def model(request):
    try:
        return load_suggester(request.param)
    except MbcorefError as error:
        if "extra" not in str(error) and "encoder" not in str(error):
            raise
        unavailable(str(error))
