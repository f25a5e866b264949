"""The `key` command: prints the host key."""

from human_perceptron.cli.data_directory import DataOption, load_host_key


def run_key_command(data_directory: DataOption = None) -> None:
    """Print the host key, which creates and lists workshops."""
    print(load_host_key(data_directory))
