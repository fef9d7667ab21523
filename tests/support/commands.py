"""The `patience` command, run in this process."""

from click.testing import CliRunner

from app.cli import main


def patience(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def complaint(*arguments, **options):
    result = patience(*arguments, **options)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr
