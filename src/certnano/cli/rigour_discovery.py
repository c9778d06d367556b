"""The ``certnano rigour`` verbs that discover criteria in labelled papers."""

from dataclasses import asdict, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say
from certnano.cli.rigour import CriteriaOption, CriterionOption, EncoderOption, group

Papers = Annotated[Path, typer.Argument(help="CSV or JSON Lines, with text (or abstract and introduction) and label.")]
RowsOut = Annotated[Path, typer.Option("--out", metavar="FILE", help="The JSON Lines file to write.")]
LabelColumn = Annotated[str, typer.Option(metavar="NAME", help="The column with 1 for high rigour and 0 for low.")]
MaxWords = Annotated[int | None, typer.Option(min=1, help="Let the encoder read only each paper's first words.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the result, as PNG, SVG or PDF.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For splits and shuffles.")]

SEED = 41


class Search(StrEnum):
    GREEDY = "greedy"
    ALL = "all"


@group.command()
def mask(
    papers: Papers,
    out: RowsOut,
    topic_words: Annotated[int, typer.Option(min=0, help="How many to mask in each paper.")] = 10,
    max_words: MaxWords = None,
    encoder: EncoderOption = None,
) -> None:
    """Discovery 1: strip authors and venues, and mask topic words."""
    from certnano.discovery.masking import mask_papers
    from certnano.discovery.papers import check_output, read_paper_table, write_rows
    from certnano.encoders import load_encoder

    check_output(out, papers)
    table = read_paper_table(papers)
    say(f"Masking {len(table.rows):,} papers.")
    write_rows(out, mask_papers(table, load_encoder(encoder, cached=True), count=topic_words, max_words=max_words))
    say(f"Wrote {out}.")


@group.command()
def train(
    papers: Papers,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the classifier.")],
    model: Annotated[str, typer.Option(help="A hub id or folder.")] = "yorko/scibert_scivocab_uncased_long_4096",
    epochs: Annotated[int, typer.Option(min=1)] = 5,
    learning_rate: Annotated[float, typer.Option(min=0, max=1)] = 5e-5,
    max_tokens: Annotated[int | None, typer.Option(min=8, help="Cut papers shorter than the model must.")] = None,
    label_column: LabelColumn = "label",
    seed: Seed = SEED,
    format: FormatOption = Format.TABLE,
) -> None:
    """Discovery 2: fine-tune a classifier of high against low rigour."""
    from certnano.discovery.classifier import Settings, train_classifier
    from certnano.discovery.papers import read_paper_table

    table = read_paper_table(papers)
    settings = Settings(epochs=epochs, learning_rate=learning_rate, max_tokens=max_tokens, seed=seed)
    outcome = train_classifier(table.texts, table.classes(label_column), model, out, settings, say)
    emit([asdict(outcome)], format)
    if outcome.accuracy <= outcome.majority_accuracy:
        say("On the test papers it is no more accurate than always giving the commoner class. Do not rely on it.")


@group.command()
def predict(
    papers: Annotated[Path, typer.Argument(help="CSV or JSON Lines, masked as the training papers were.")],
    model: Annotated[Path, typer.Option(metavar="DIR", help="The folder that `rigour train` wrote.")],
    out: RowsOut,
) -> None:
    """Discovery 3: label papers with a trained classifier."""
    from certnano.discovery.classifier import Classifier
    from certnano.discovery.papers import check_output, read_paper_table, write_rows

    check_output(out, papers)
    table = read_paper_table(papers)
    classifier = Classifier.load(model)
    probabilities = classifier.probabilities(table.texts).tolist()
    rows = []
    for row, probability in zip(table.rows, probabilities, strict=True):
        given = {"given_label": row["label"]} if "label" in row else {}
        rows.append({**given, **row, "label": int(probability > 0.5), "probability": round(probability, 3)})
    write_rows(out, rows)
    say(
        f"Wrote {out}: {sum(probability > 0.5 for probability in probabilities):,} of {len(rows):,} papers predicted "
        f"high. {classifier.count_truncated(table.texts):,} were cut at {classifier.max_tokens:,} tokens."
    )


@group.command()
def keywords(
    papers: Papers,
    top: Annotated[int, typer.Option(min=1, help="The most keywords to print.")] = 100,
    candidates: Annotated[bool, typer.Option("--all", help="Print those that chance explains too.")] = False,
    plot: Plot = None,
    label_column: LabelColumn = "label",
    seed: Seed = SEED,
    format: FormatOption = Format.TABLE,
) -> None:
    """Discovery 4: find the words that separate the two classes."""
    from certnano.discovery.keywords import Keyword, find_keywords
    from certnano.discovery.papers import read_paper_table
    from certnano.discovery.plots import check_plot, plot_keywords

    if plot:
        check_plot(plot)
    table = read_paper_table(papers)
    found = find_keywords(table.texts, table.classes(label_column), seed=seed)
    significant = [keyword for keyword in found if keyword.significant]
    emit(map(asdict, (found if candidates else significant)[:top]), format, columns=[f.name for f in fields(Keyword)])
    if significant:
        say(f"Keywords that do better than shuffled labels: {len(significant):,}.")
    else:
        say("No signal: no keyword does better than shuffled labels." + " --all lists the best." * (not candidates))
    if plot:
        plot_keywords(found, plot)


@group.command()
def define(
    keywords: Annotated[list[str], typer.Argument(help="The keywords to make criteria of.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The criteria file to write, or to add to.")],
    model: Annotated[str, typer.Option(help="A hub id or folder or, with --endpoint, that service's name for one.")],
    endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible service. Its key goes in CERTNANO_API_KEY.")
    ] = None,
    field: Annotated[
        str, typer.Option(help="The context of the definitions.")
    ] = "Computer science and Machine learning",
    format: FormatOption = Format.TABLE,
) -> None:
    """Discovery 5: have a language model define keywords, as a criteria file."""
    from certnano.discovery.definitions import Endpoint, Generate, LocalModel, define_keywords

    generate: Generate = Endpoint(endpoint, model) if endpoint else LocalModel(model)
    author = Path(model).resolve().name if Path(model).is_dir() else model
    defined = define_keywords(keywords, generate, out, field=field, author=author)
    emit(({"criterion": name, "definition": definition} for name, definition in defined), format)
    say(f"Read and correct {out} before you give it to --criteria.")


@group.command()
def salient(
    papers: Papers,
    search: Annotated[
        Search, typer.Option(help="greedy is fast; all tries every set, and can resume.")
    ] = Search.GREEDY,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the criteria with the set, if it is significant.")
    ] = None,
    encoder: EncoderOption = None,
    criteria_file: CriteriaOption = None,
    criterion: CriterionOption = None,
    max_words: MaxWords = None,
    label_column: LabelColumn = "label",
    seed: Seed = SEED,
    format: FormatOption = Format.TABLE,
) -> None:
    """Discovery 6: find the set of criteria that best separates the two classes, and test it on held-out papers."""
    from certnano.atomic import replacing
    from certnano.discovery.papers import read_paper_table
    from certnano.discovery.salience import find_salient_set
    from certnano.encoders import load_encoder
    from certnano.errors import InputError
    from certnano.rigour import Criteria, load_criteria

    if out and out.exists() and not (criteria_file and criteria_file.exists() and out.samefile(criteria_file)):
        raise InputError(f"{out} already exists; give --out a new name, or the same file as --criteria to add to it")
    criteria = load_criteria(criteria_file)
    wanted = criteria.resolve(criterion or criteria.names)
    table = read_paper_table(papers)
    classes = table.classes(label_column)
    result = find_salient_set(
        table.first_words(max_words),
        classes,
        Criteria(definitions={name: text for name, text in criteria.definitions.items() if name in wanted}),
        load_encoder(encoder, cached=True),
        exhaustive=search is Search.ALL,
        seed=seed,
        progress=lambda done, total: say(f"{done:,} of {total:,} sets tried."),
    )
    row = {"salient": result.criteria if result.significant else (), "search": search.value, **asdict(result)}
    row["best"] = row.pop("criteria")
    emit([row], format, table=["salient", "best", "search", "sets_tried", "search_tau", "heldout_tau", "p"])
    if search is Search.GREEDY:
        say(f"A greedy search tried {result.sets_tried:,} of {result.sets_possible:,} sets; --search all tries each.")
    if not result.significant:
        say("No signal: on held-out papers the best set does no better than shuffled labels.")
    elif out:
        with replacing(out) as file:
            file.write(replace(criteria, sets={**criteria.sets, "Salient": result.criteria}).to_json().encode())


@group.command()
def aspects(
    papers: Papers,
    plot: Plot = None,
    encoder: EncoderOption = None,
    criteria_file: CriteriaOption = None,
    criterion: CriterionOption = None,
    label_column: LabelColumn = "label",
    seed: Seed = SEED,
    format: FormatOption = Format.TABLE,
) -> None:
    """Discovery 7: compare the two classes' certainty aspects, criterion by criterion."""
    from certnano.discovery.aspects import MIN_SENTENCES, contrast_aspects
    from certnano.discovery.papers import read_paper_table
    from certnano.discovery.plots import check_plot, plot_aspects
    from certnano.encoders import load_encoder
    from certnano.rigour import choose_labeller, load_criteria

    if plot:
        check_plot(plot)
    criteria = load_criteria(criteria_file)
    wanted = criteria.resolve(criterion or criteria.names)
    table = read_paper_table(papers)
    classes = table.classes(label_column)
    labeller = choose_labeller(load_encoder(encoder) if encoder else None, criteria)
    contrasts = contrast_aspects(table.texts, classes, wanted, labeller, seed=seed)
    emit(map(asdict, contrasts), format)
    if left_out := [name for name in wanted if all(contrast.criterion != name for contrast in contrasts)]:
        say(f"Left out, with under {MIN_SENTENCES} sentences in a class: {', '.join(left_out)}.")
    significant = sum(contrast.significant for contrast in contrasts)
    say(f"Differences that do better than shuffled labels: {significant} of {len(contrasts)}.")
    if plot:
        plot_aspects(contrasts, plot)
