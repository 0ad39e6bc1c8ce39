import pytest
from hypothesis import settings

from blokus.cli.main import run
from support import Outcome

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys):
    """Run a command line in this process: `cli("show", path, "--json").json`."""

    def call(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return call
