"""The command line, with one module for each command.

Commands import their dependencies when they run, so that `--help` and the small commands start quickly. Typer
prints each command function's docstring as its help.
"""

import atexit
import gc
import sys
from collections.abc import Callable

import typer

from human_perceptron.cli import backup, bias, check, export, import_, key, plan, rehearse, serve, train
from human_perceptron.cli.output import CommandError, replace_unprintable_characters

app = typer.Typer(
    help="Teams run the 1958 perceptron by hand, to tell tables from chairs.",
    add_completion=False,
    rich_markup_mode=None,
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve.run_serve_command,
    "key": key.run_key_command,
    "train": train.run_train_command,
    "plan": plan.run_plan_command,
    "check": check.run_check_command,
    "bias": bias.run_bias_command,
    "rehearse": rehearse.run_rehearse_command,
    "export": export.run_export_command,
    "backup": backup.run_backup_command,
    "import": import_.run_import_command,
}
for command_name, command in _COMMANDS.items():
    app.command(command_name)(command)


@app.callback(invoke_without_command=True)
def _print_help_if_no_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    """Run the command in `sys.argv`. Report any error as one line on standard error, never a traceback."""
    # The program creates almost no reference cycles. Collections slow the imports, and in a server they stall
    # every workshop.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Skips a full collection of every module's objects at exit.
    try:
        sys.exit(app(prog_name="human-perceptron", standalone_mode=False))
    except typer.TyperException as error:
        message, exit_status = error.format_message(), 2
    except (CommandError, OSError) as error:
        message, exit_status = str(error), 1
    except Exception as error:
        message, exit_status = f"unexpected {type(error).__name__}: {error}", 1
    print(f"error: {replace_unprintable_characters(message)}", file=sys.stderr)
    sys.exit(exit_status)
