import pytest
from click.testing import CliRunner

from cardgen.cli.main import cli


@pytest.mark.parametrize("command", ["check", "stats", "diff"])
@pytest.mark.parametrize(
    ("variable", "at_a_terminal", "colored"), [("NO_COLOR", True, False), ("FORCE_COLOR", False, True)]
)
def test_the_environment_turns_colours_off_and_on(write, command, variable, at_a_terminal, colored):
    paths = [str(write("cards: [{name: Raid}]"))] * (2 if command == "diff" else 1)
    environment = {"NO_COLOR": None, "FORCE_COLOR": None, variable: "1"}
    result = CliRunner().invoke(cli, [command, *paths], env=environment, color=at_a_terminal)
    assert (result.exit_code, "\x1b[" in result.stdout) == (0, colored)
