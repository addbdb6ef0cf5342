"""`cardwright serve`."""

import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

import click
from platformdirs import user_state_path

from cardwright.frontends.web.addresses import Addresses, addresses_of, public_url
from cardwright.text import printable

_USUAL_PORT = 8642
_REACH = {
    "loopback": "Only this computer can reach it. To let others in, add --host 0.0.0.0.",
    "network": "People on your network can follow its invitations, which lead to {}",
    "public": "Its invitations lead to {}",
}


def _url(ctx: click.Context, param: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else public_url(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("serve")
@click.argument("games", metavar="[GAME]...", nargs=-1)
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in your whole network; the default is this computer alone.",
)  # fmt: skip
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_USUAL_PORT, metavar="N",
    help=f"{_USUAL_PORT} unless given. 0 takes any that is free.",
)  # fmt: skip
@click.option(
    "--url", metavar="ADDRESS", callback=_url,
    help="The public address of a tunnel or proxy in front of it.",
)  # fmt: skip
@click.option(
    "--data", metavar="FOLDER", type=click.Path(file_okay=False, path_type=Path),
    help="Where tables are kept, in place of your own folder.",
)  # fmt: skip
@click.option("--no-browser", is_flag=True, help="Print the host's link, and do not open it.")
@click.option("--watch", is_flag=True, help="Follow the rule files as they are saved.")
def serve_command(
    games: tuple[str, ...],
    host: str,
    port: int,
    url: str | None,
    data: Path | None,
    no_browser: bool,
    watch: bool,
) -> None:
    """Play in a browser, with friends and with bots. With no GAME, the bundled ones are offered.

    The first line that it prints has the host's link, which opens tables. Keep that one to
    yourself: each table has an invitation to send round. Ctrl-C stops the server, and tables are
    there again when it next starts.
    """
    from cardwright.frontends.web import server
    from cardwright.frontends.web.app import app_of
    from cardwright.frontends.web.catalogue import Catalogue
    from cardwright.frontends.web.lobby import Lobby
    from cardwright.frontends.web.store import Store, StoreError

    catalogue = Catalogue(games)
    with ExitStack() as held:
        try:
            listening = held.enter_context(server.listen(host, port))
        except ValueError as error:
            raise click.ClickException(printable(str(error))) from None
        addresses = addresses_of(host, listening.getsockname()[1], url)
        try:
            store = Store(data or user_state_path("cardwright") / "tables")
            held.callback(store.close)
            lobby = Lobby(store, catalogue, addresses)
        except StoreError as error:
            click.echo(str(error), err=True)
            raise SystemExit(1) from None
        held.callback(lobby.bots.close)
        _announce(addresses, store.host_token, no_browser)
        with suppress(KeyboardInterrupt):
            server.run(app_of(lobby, addresses), listening, lobby.follow_rules if watch else None)


def _announce(addresses: Addresses, token: str, no_browser: bool) -> None:
    link = addresses.host_link(token)
    click.echo(f"Your link, as the host: {link}")
    click.echo(_REACH[addresses.reach].format(addresses.public))
    click.echo("Ctrl-C stops the server. Its tables are kept.")
    if not no_browser:
        # Some browsers return only when they are closed.
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
