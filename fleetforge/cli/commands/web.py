"""`fleetforge web`: the builder in a browser, served from here or published as a site."""

from pathlib import Path

import click

from fleetforge.cli import options


@click.command("web")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Else a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--lan", is_flag=True, help="Let your own phone in too, by a QR code.")
@click.option("--site", metavar="URL", help="The published site that shared links lead to.")
@click.option("--publish", type=options.PATH, metavar="DIR", help="Write a static site here.")
@click.option(
    "--cards",
    metavar="DIR_OR_NAME",
    multiple=True,
    help="The catalogue: a folder, or an installed NAME or NAME@VERSION. A site takes several.",
)
@options.event
def command(
    port: int | None,
    no_browser: bool,
    lan: bool,
    site: str | None,
    publish: Path | None,
    cards: tuple[str, ...],
    event: Path | None,
) -> None:
    """Build, share and keep score in a browser.

    It serves your own catalogues and lists, to you alone, at the address that it prints. With
    --publish it writes a site for any static host, which works on a phone without a signal.

    \b
    Examples:
      fleetforge web
      fleetforge web --lan
      fleetforge web --publish site --event winter-open.toml
    """
    if publish and (port is not None or lan or site):
        raise click.UsageError("--publish serves nothing, so it takes no --port, --lan or --site.")
    if cards[1:] and not publish:
        raise click.UsageError("Only --publish takes several --cards. Without any, all are served.")
    if site and not site.startswith(("https://", "http://")):
        raise click.UsageError("--site takes a whole address, which starts with https://.")
    if publish:
        from fleetforge.web.publishing.site import publish_site

        click.echo(publish_site(publish, cards, event, lambda line: click.echo(line, err=True)))
    else:
        _serve(port or 0, not no_browser, lan, site or "", cards[0] if cards else None, event)


def _serve(
    port: int, opens: bool, lan: bool, site: str, cards: str | None, event: Path | None
) -> None:
    import threading
    import webbrowser

    from fleetforge.app.workspace import Workspace
    from fleetforge.core.context import Context
    from fleetforge.web import serving
    from fleetforge.web.application import create_app

    app = create_app(Workspace(Context.of(cards, event)), site=site.partition("#")[0])
    server = serving.WebServer(app, port, serving.lan_address() if lan else None)
    click.echo(server.address)
    if server.lan_address:
        import segno

        click.echo(f"\nOn your phone, on the same network: {server.lan_address}")
        segno.make_qr(server.lan_address).terminal(compact=True, border=2)
        click.echo("Whoever sees this address, or can listen on the network, can edit your lists.")
    click.echo("Every change is saved at once. Ctrl+C stops the server.", err=True)
    if opens:  # A browser in the terminal would hold up the server that it waits for.
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
