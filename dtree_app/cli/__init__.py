"""The `dtree` command: with no subcommand it opens the app."""

import os
import sys
from collections.abc import Sequence

from dtree_app.cli.arguments import parse
from dtree_app.cli.streams import say, use_utf8
from dtree_core.errors import InputError
lazy from dtree_app.cli import commands
lazy from dtree_app.cli.serve import serve

BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    use_utf8()
    try:
        given = parse(arguments)
        if given.command is None:
            serve(given.host, given.port)
        else:
            commands.run(given)
    except InputError as error:
        say(f"dtree: {error}")
        return BAD_INPUT
    except BrokenPipeError:  # as with `| head`; without this, Python's last flush would complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
