"""``certnano rigour``: labels for sentences and profiles of papers. The discovery verbs join this group."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

app = typer.Typer()
group = typer.Typer(
    help="Find how papers report rigour, and discover a field's own criteria. None of it grades the science.",
    no_args_is_help=True,
)
app.add_typer(group, name="rigour")

EncoderOption = Annotated[
    str | None,
    typer.Option(
        "--encoder", metavar="NAME", help="minilm (the default), gritlm, gritlm-embedding, a hub id or a folder."
    ),
]
CriteriaOption = Annotated[
    Path | None, typer.Option("--criteria", metavar="FILE", help="A criteria file, in place of the 16 built in.")
]
CriterionOption = Annotated[
    list[str] | None, typer.Option("--criterion", metavar="NAME", help="Keep to this criterion. May be repeated.")
]

_QUOTES = 3


@group.command()
def label(
    file: Annotated[Path, typer.Argument(help="A sentence a line; - is standard input.")],
    encoder: EncoderOption = None,
    criteria_file: CriteriaOption = None,
    criterion: CriterionOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Label each sentence with the rigour criteria that it shows: several, one or none."""
    from certnano.encoders import load_encoder
    from certnano.rigour import choose_labeller, load_criteria
    from certnano.userfiles import read_lines

    criteria = load_criteria(criteria_file)
    wanted = criteria.resolve(criterion or criteria.names)
    texts = read_lines(file)
    labeller = choose_labeller(load_encoder(encoder) if encoder else None, criteria)
    found = ([name for name in labels if name in wanted] for labels in labeller.label(texts))
    rows = (
        {"text": text, "criteria": names, "model_labelled": list(filter(labeller.is_model_labelled, names))}
        for text, names in zip(texts, found, strict=True)
    )
    emit(rows, format, table=["criteria", "text"], columns=["text", "criteria", "model_labelled"])


@group.command()
def profile(
    paper: Annotated[Path, typer.Argument(help="A paper in any format that `mine` reads.")],
    encoder: EncoderOption = None,
    criteria_file: CriteriaOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show a paper's quotes for each criterion, and its similarity to the criteria and their sets."""
    from certnano.encoders import load_encoder
    from certnano.errors import UnreadableError
    from certnano.readers import read_papers
    from certnano.rigour import Profiler, load_criteria

    criteria = load_criteria(criteria_file)
    try:
        papers = list(read_papers(paper))
    except UnreadableError as error:
        raise UnreadableError(f"cannot read {paper}: {error}") from None
    profiler = Profiler(load_encoder(encoder), criteria)

    def rows() -> Iterator[dict[str, object]]:
        for read in papers:
            result = profiler.profile(read)
            for evidence in result.criteria:
                quotes = [read.sentences[index].text for index in evidence.sentences[:_QUOTES]]
                yield {
                    "doi": read.ids.doi,
                    "criterion": evidence.name,
                    "sentences": len(evidence.sentences),
                    "quotes": (quotes[:1] or "not detected") if format is Format.TABLE else quotes,
                    "similarity": evidence.similarity,
                    "method": evidence.method.value,
                    "model_labelled": evidence.model_labelled,
                    "sets": {each.name: each.similarity for each in result.sets},
                }
            if result.sets:
                say("Similarity to the sets: " + ", ".join(f"{each.name} {each.similarity}" for each in result.sets))

    emit(rows(), format, table=["criterion", "sentences", "similarity", "model_labelled", "quotes"])
    say("A profile describes how a paper is written. It is no grade of the science.")


@group.command(hidden=True)
def retrain(
    data: Annotated[Path, typer.Argument(help="The reference data.")],
    out: Annotated[Path, typer.Option(help="The weights file to write.")],
) -> None:
    """Train the default labeller's weights again."""
    from certnano.training.rigour import train_heads

    train_heads(data, say).save(out)
