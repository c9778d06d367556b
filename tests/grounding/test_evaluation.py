import json

import pytest

from certnano.evaluation import grounding as evaluation


def write_jsonl(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def test_the_command_counts_right_found_and_gold(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluation, "ONTOLOGIES", {"CL": "CL.obo"})
    concepts = tmp_path / "papers" / "concepts"
    gold = [(0, 11), (40, 49)]
    write_jsonl(
        concepts / "craft-dev" / "1.jsonl",
        [{"start": start, "end": end, "curie": "CL:1", "ontology": "CL"} for start, end in gold],
    )
    (concepts / "craft-dev" / "1.txt").write_text("Quillocytes move. A quillocyte divides. Wanderers rest.")
    (concepts / "vocab").mkdir()
    (concepts / "vocab" / "CL.obo").write_text("[Term]\nid: CL:1\nname: quillocyte\n")
    write_jsonl(
        tmp_path / "papers" / "relations" / "pairs.jsonl",
        [
            {"text": "<< Fablostatin >> inhibits [[ ZELK4 ]].", "label": "INHIBITOR"},
            {"text": "<< Fablostatin >> activates [[ ZELK4 ]].", "label": "SUBSTRATE"},
            {"text": "<< Fablostatin >> does not activate [[ ZELK4 ]].", "label": "ACTIVATOR"},
        ],
    )
    rows = cli("evaluate", "grounding", "--data", tmp_path, "--format", "jsonl").rows
    counts = [
        (row["method"], row["right"], row["found"], row["gold"]) for row in rows if row["split"] in ("all", "pairs")
    ]
    assert counts == [("certnano", 1, 2, 2), ("exact matching", 0, 1, 2), ("certnano", 1, 2, 2)]


def test_a_folder_without_the_data_is_refused(cli, tmp_path):
    outcome = cli("evaluate", "grounding", "--data", tmp_path)
    assert outcome.status == 1
    assert "papers/concepts" in outcome.err


@pytest.mark.parametrize("ontology", evaluation.ONTOLOGIES)
def test_mention_precision_on_craft(data, ontology):
    concepts = data / "papers" / "concepts"
    articles = sorted(concepts.glob("craft-*/*.txt"))
    found = evaluation.found_mentions(articles, concepts / "vocab" / evaluation.ONTOLOGIES[ontology])
    gold = evaluation.gold_mentions(articles, ontology)
    assert len(found & gold) / len(found) >= 0.85
    assert len(found & gold) / len(gold) >= 0.6


def test_relation_precision_on_chemprot(data):
    pairs = evaluation.judged_pairs(data / "papers" / "relations" / "chemprot-dev.jsonl")
    right = [found == {evaluation.CHEMPROT.get(label)} for _, label, found in pairs if found]
    assert len(right) >= 300
    assert sum(right) / len(right) >= 0.85
