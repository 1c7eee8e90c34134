"""`kata mark`."""

import contextlib
import threading
import webbrowser
from pathlib import Path

import click

from kata.cli import options
from kata.common.errors import KataError
from kata.common.terminal import busy, say
from kata.common.text import plain_words
from kata.marking.marker import Marker
from kata.marking.server import listen

_LONGEST_NAME = 40


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option(
    "--as", "name", metavar="NAME", help="Write only files that have your name."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="[default: any free one]"
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def mark(folder: Path, name: str | None, port: int, no_browser: bool) -> None:
    """Open a page on which to read the work, mark it, and answer the kata's questions.

    DIR is a results folder of `kata grade`.
    """
    own = "-".join(plain_words(name or ""))
    if name is not None and not 0 < len(own) <= _LONGEST_NAME:
        raise KataError(f"--as needs a name of 1 to {_LONGEST_NAME} letters or digits.")
    marker = Marker(folder, own)
    with busy("Reading the results") as progress:
        marker.standing(progress)
    server, address = listen(marker, port)
    with server, contextlib.suppress(KeyboardInterrupt):
        click.echo(address)
        click.echo("The page is at that address, until you press Ctrl+C.", err=True)
        if not no_browser:  # Some browsers return only when they are closed.
            threading.Thread(
                target=webbrowser.open, args=[address], daemon=True
            ).start()
        server.serve_forever()
    if marker.has_saved and own:
        paths = [*folder.glob(f"*-{own}.*"), *folder.glob(f"mended/{own}")]
        listed = ", ".join(
            path.relative_to(folder).as_posix() for path in sorted(paths)
        )
        say(f"\nIf this folder is a copy, send these back: {listed}")
    if marker.has_saved:
        say(
            "\nAll that you entered is saved. The feedback and the import have only what "
            "came before the last Write the results, or the last `kata grade`."
        )
