"""`stagedoor demo`."""

import typer

from stagedoor.cli.serve import Port

commands = typer.Typer()


@commands.command()
def demo(port: Port = 8000) -> None:
    """Try Stagedoor with a sample creator, in a data folder of its own. No key is needed."""
    from stagedoor.cli.demo_server import serve_demo
    from stagedoor.cli.running import listen, run

    run(serve_demo(listen("127.0.0.1", port)))
