import pytest

from blokus.solver.endgame import kernel_available


@pytest.fixture
def kernel():
    """The class that wraps the compiled kernel."""
    if not kernel_available():
        pytest.skip("the kernel is not compiled in this install")
    from blokus.solver.endgame.compiled import Compiled

    return Compiled


@pytest.fixture(params=["kernel", "twin"])
def either_search(request, monkeypatch):
    """Runs the test on the kernel, and again on its Python twin."""
    if request.param == "twin":
        monkeypatch.setenv("BLOKUS_NO_KERNEL", "1")
    else:
        request.getfixturevalue("kernel")
