"""`stagedoor serve` and `stagedoor worker`."""

from typing import Annotated

import typer

Port = Annotated[int, typer.Option(min=0, max=65_535, help="The port to listen on.")]


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1", port: Port = 8000
) -> None:
    """Run the web server and a worker. Creates and migrates the database."""
    from stagedoor.cli.running import listen, own_url, run, serve_until_stopped
    from stagedoor.cli.services import services
    from stagedoor.jobs.settings import Settings
    from stagedoor.operations.accounts import first_link
    from stagedoor.web.app import create_app

    listener = listen(host, port)
    settings = Settings.from_environment(own_url(listener))

    async def main() -> None:
        async with services(settings) as runtime:
            print(f"Stagedoor is ready at {settings.public_url}, with its data in {settings.home}", flush=True)
            if link := await first_link(runtime):
                print(f"Sign in to the console, once, with: {link}", flush=True)
            await serve_until_stopped(create_app(runtime), listener)

    run(main())


def worker() -> None:
    """Run one more worker on the same database."""
    from stagedoor.cli.running import run, until_stopped
    from stagedoor.cli.services import services
    from stagedoor.jobs.settings import Settings

    async def main() -> None:
        async with services(Settings.from_environment()):
            print("The worker is ready", flush=True)
            await until_stopped()

    run(main())
