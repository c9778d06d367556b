import json
import shutil
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.publishing.ledger import Ledger
from tests.publishing.interrupted import publish_with_kills
from tests.publishing.standin import FAULTS, StandIn

PAPERS = "--kind", "paper", "--yes"


def a_paper(project, server):
    return next(row["nanopub"] for row in project.publish(server, "--production").rows if row["kind"] == "paper")


def unconfirmed(outcome):
    return {row["nanopub"]: row["reason"] for row in outcome.rows if row["status"] == "unconfirmed"}


def test_faults_and_two_kills_lose_nothing(mined_examples, tmp_path, registry):
    folder = shutil.copytree(mined_examples, tmp_path / "out")
    registry.fail_at_random(0.1, [fault for fault in FAULTS if "hang" not in fault])
    last, wrongly_confirmed = publish_with_kills(folder, registry, [], kill_at=(25, 55))
    assert (last.returncode, wrongly_confirmed) == (0, set())
    rows = [json.loads(line) for line in last.stdout.splitlines()]
    assert {row["nanopub"] for row in rows} == registry.uris
    assert {row["status"] for row in rows} == {"confirmed", "confirmed earlier"}
    assert registry.posted_again == []


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried_without_storing_twice(project, registry, fault):
    target = a_paper(project, registry)[-45:]
    registry.fault = lambda method, code: fault if (method, code, registry.posts[code]) == ("POST", target, 1) else None
    assert project.publish(registry, *PAPERS, "--timeout", "1" if "hang" in fault else "15").status == 0
    assert target in registry.stored
    assert registry.posts[target] == (1 if fault.endswith("after storing") else 2)


def test_what_is_always_dropped_fails_the_run_and_a_rerun_completes_it(project, registry):
    target = a_paper(project, registry)
    registry.fault = lambda method, code: "drop" if (method, code) == ("POST", target[-45:]) else None
    outcome = project.publish(registry, *PAPERS)
    assert outcome.status == 1
    assert "not there when read back" in unconfirmed(outcome)[target]
    assert len(unconfirmed(outcome)) == 2, "the index waits for its member"
    assert not unconfirmed(outcome).keys() & registry.uris
    registry.fault = lambda method, code: None
    assert project.publish(registry, *PAPERS).status == 0
    assert unconfirmed(outcome).keys() <= registry.uris
    assert registry.posted_again == []


def test_other_content_under_the_code_is_no_confirmation(project, registry):
    target = a_paper(project, registry)
    text = project.cli("show", project.out, target).out
    registry.stored[target[-45:]] = text.replace("Thistle", "Nettle").replace("Wrenlet", "Owlet").encode()
    assert "does not match the hash" in unconfirmed(project.publish(registry, *PAPERS))[target]


def test_a_redirect_to_another_copy_is_not_followed(project, registry, production):
    project.publish(registry, *PAPERS)
    registry.requests.clear()
    target = a_paper(project, production)
    production.elsewhere = registry.url
    production.fault = lambda method, code: "drop" if (method, code) == ("POST", target[-45:]) else None
    assert target in unconfirmed(project.publish(production, "--production", *PAPERS))
    assert registry.requests == []


@pytest.mark.parametrize("cause", ["Quota exceeded", "Nanopub types not covered", "Something new"])
def test_the_servers_reason_is_shown(project, registry, cause):
    registry.fault = lambda method, code: cause if method == "POST" else None
    outcome = project.publish(registry, *PAPERS)
    assert outcome.status == 1
    assert cause in outcome.err
    assert (max(registry.posts.values()) == 1) is (cause != "Something new")


def test_nothing_more_is_sent_once_the_quota_is_exceeded(project, registry):
    registry.fault = lambda method, code: "Quota exceeded" if method == "POST" and len(registry.stored) >= 15 else None
    assert project.publish(registry, "--yes", "--concurrency", "1").status == 1
    assert len(registry.posts) == 16


@pytest.mark.parametrize("fault", ["error", "drop", "Quota exceeded"])
def test_a_stand_by_takes_over(project, registry, fault):
    registry.fault = lambda method, code: fault if method == "POST" else None
    with StandIn() as second:
        outcome = project.publish(registry, "--server", second.url, *PAPERS)
        assert outcome.status == 0
        assert {row["nanopub"] for row in outcome.rows} == second.uris


def test_a_server_that_only_fails_is_given_up(project, registry):
    registry.fault = lambda method, code: "hang" if code else None
    outcome = project.publish(registry, "--yes", "--timeout", "0.2")
    assert outcome.status == 1
    assert "no answer within 0.2 seconds" in outcome.err
    assert len(registry.requests) < 60


def test_requests_are_bounded(project, registry):
    running, peaks = Counter(), []

    def slow(method, code):
        running[code] += 1
        registry.closing.wait(0.01)
        peaks.append(running.total())
        running[code] -= 1

    project.publish(registry, *PAPERS)
    registry.fault = slow
    running.update(dict.fromkeys([None, *(row["nanopub"][-45:] for row in project.publish(registry).rows)], 0))
    assert project.publish(registry, "--yes", "--concurrency", "3").status == 0
    assert 1 < max(peaks) <= 3


def test_a_server_that_lost_things_gets_them_again(project, registry):
    project.publish(registry, *PAPERS)
    everything, lost = registry.uris, a_paper(project, registry)[-45:]
    del registry.stored[lost]
    assert project.publish(registry, *PAPERS).status == 0
    assert registry.uris == everything
    registry.stored["other"] = registry.stored.pop(lost)
    assert project.publish(registry, *PAPERS, "--recheck").status == 0
    assert (registry.posts[lost], registry.posted_again) == (3, [])


@given(st.lists(st.integers(0, 9), min_size=1, max_size=5), st.integers(1, 75))
def test_a_ledger_cut_anywhere_confirms_nothing_new_and_can_be_continued(tmp_path_factory, numbers, cut):
    path = tmp_path_factory.mktemp("ledger") / "server.log"
    uris = [f"https://w3id.org/np/RA{number:043}" for number in numbers]
    ledger = Ledger("http://127.0.0.1:1", test=True, path=path)
    for uri in uris:
        ledger.record("confirmed", uri)
    ledger.close()
    path.write_bytes(path.read_bytes()[:-cut])
    resumed = Ledger.read(path)
    assert resumed.confirmed == set(uris[:-1])
    resumed.record("confirmed", uris[-1])
    resumed.close()
    assert Ledger.read(path).confirmed == set(uris)
