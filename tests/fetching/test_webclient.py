import gzip
import socket
import time
from email.utils import formatdate

import pytest

from certnano.errors import InputError, ServiceError
from certnano.webclient import PoliteClient, TooLargeError, UnavailableError, service_url
from tests.fetching.server import Answer


@pytest.fixture
def get(server):
    with PoliteClient("The service") as client:

        def run(*answers, limit=2**20):
            server.scripted["/a"] = list(answers)
            return client.get(f"{server.url}/a", limit=limit)

        yield run


def test_requests_are_really_spaced_and_say_who_sends_them(server, monkeypatch):
    monkeypatch.setattr("certnano.webclient.time", time)
    with PoliteClient("The service", interval=0.05, contact="me@example.org") as client:
        client.get(server.url, limit=10)
        client.get(server.url, limit=10)
    first, second = server.requests
    assert second.time - first.time >= 0.05
    assert first.headers["User-Agent"].startswith("certnano/")
    assert "me@example.org" in first.headers["User-Agent"]


def test_pauses_double_until_it_gives_up(get, clock):
    with pytest.raises(ServiceError, match="failed 5 times: HTTP 503"):
        get(*[Answer(503)] * 5)
    assert clock.sleeps == [1, 2, 4, 8]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(get, clock, as_date):
    wait = formatdate(time.time() + 60, usegmt=True) if as_date else "60"
    assert get(Answer(429, headers={"Retry-After": wait}), Answer(body="ok")).body == b"ok"
    assert 40 < clock.sleeps[0] <= 60


def test_a_long_pause_ends_all_requests(get, server):
    for _ in range(2):
        with pytest.raises(UnavailableError, match="pause of 3600 seconds"):
            get(Answer(429, headers={"Retry-After": 3600}))
    assert len(server.requests) == 1


def test_a_reply_that_is_cut_off_is_asked_for_again(get):
    assert get(Answer(body="half of it", headers={"Content-Length": 99}), Answer(body="all")).body == b"all"


def test_redirects_are_followed_but_not_for_ever(get, server):
    again = Answer(301, headers={"Location": "/a"})
    assert get(again, Answer(body="moved")).body == b"moved"
    assert get(*[again] * 9).status == 301


def test_the_limit_applies_after_decompression(get):
    packed = Answer(body=gzip.compress(b"x" * 3_000_000), headers={"Content-Encoding": "gzip"})
    assert len(get(packed, limit=2**22).body) == 3_000_000
    with pytest.raises(TooLargeError):
        get(packed)


def test_a_server_that_is_not_there(server):
    with socket.socket() as unused, PoliteClient("The service") as client:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError, match=r"cannot be reached at 127\.0\.0\.1"):
            client.get(f"http://127.0.0.1:{unused.getsockname()[1]}", limit=1)


@pytest.mark.parametrize("url", ["localhost:8070", "file:///tmp", "http://", "http://a:b"])
def test_an_address_must_be_http(url):
    with pytest.raises(InputError, match="must be a URL"):
        service_url(url, "GROBID")
