"""``certnano evaluate``: the certainty model by itself, and the other stages as its subcommands."""

import typer

app = typer.Typer()
group = typer.Typer(help="Measure the certainty model, or another stage.")
app.add_typer(group, name="evaluate")
