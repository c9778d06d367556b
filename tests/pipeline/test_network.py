import csv

import certnano


def table(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_the_citations_among_111_real_articles_are_found_and_no_others(data, tmp_path):
    summary = certnano.mine(data / "papers" / "network", tmp_path)
    assert (summary.papers, summary.skipped) == (111, ())
    dois = {row["file"]: row["doi"].lower() for row in table(data / "papers" / "network-articles.tsv")}
    edges = table(data / "papers" / "network-edges.tsv")
    marked = {(dois[e["citing_file"]], dois[e["cited_file"]]) for e in edges if int(e["body_xrefs"])}
    known = {(dois[e["citing_file"]], dois[e["cited_file"]]) for e in edges}
    found = {(row["citing_doi"], row["cited_doi"]) for row in certnano.export(tmp_path, "drift")}
    assert len(found & marked) >= 131
    assert found - known == set()
