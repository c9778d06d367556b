import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from certnano.discovery.definitions import LocalModel, parse_definition
from certnano.errors import ModelError
from certnano.rigour import load_criteria
from tests.encoders.tiny import save_mistral


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request))
        status, text = self.server.answers.pop(0)
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": text}}]} if status == 200 else text).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def chat(cli, tmp_path):
    server = HTTPServer(("127.0.0.1", 0), _Chat)
    server.requests, server.answers, server.out = [], [], tmp_path / "criteria.json"
    url = f"http://127.0.0.1:{server.server_port}/v1/"
    server.define = lambda *words: cli(
        "rigour", "define", *words, "--endpoint", url, "--model", "m", "--out", server.out
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    "answer",
    [
        "Ablation: Refers to removing one part.",
        "Sure!\n\n**Ablation**: *refers to* removing\none part.\n\nAnything else?",
        "<think>It refers to something.</think>Ablation: Refers to removing one part.",
    ],
)
def test_definition_is_found_in_chatter(answer):
    assert parse_definition("ablation", answer) == "Refers to removing one part."


@pytest.mark.parametrize("answer", ["", "ablation", "ablation: Refers to [definition] and so on"])
def test_no_definition_is_an_error(answer):
    with pytest.raises(ModelError, match="did not define ablation"):
        parse_definition("ablation", answer)


def test_endpoint_gets_the_papers_prompt(chat, monkeypatch):
    monkeypatch.setenv("CERTNANO_API_KEY", "made-up")
    chat.answers += [(429, "busy"), (200, "ablation: Refers to removing one part.")]
    assert chat.define("ablation").status == 0
    path, authorisation, request = chat.requests[-1]
    assert (path, authorisation) == ("/v1/chat/completions", "Bearer made-up")
    assert request["messages"][0]["content"] == (
        'Give the definition of "ablation" in the context of Computer science and Machine learning. '
        "In the format: ablation: Refers to [definition]"
    )
    assert load_criteria(chat.out).definitions == {"Ablation": "Refers to removing one part."}


def test_failure_keeps_earlier_definitions_and_hides_the_key(chat, monkeypatch):
    monkeypatch.setenv("CERTNANO_API_KEY", "made-up")
    chat.answers += [
        (200, "Refers to the first thing."),
        (401, "made-up has expired"),
        (200, "Refers to the next thing."),
    ]
    failed = chat.define("one", "two")
    assert "set CERTNANO_API_KEY" in failed.err
    assert "made-up" not in failed.err
    assert chat.define("one", "two").status == 0
    assert load_criteria(chat.out).names == ("One", "Two")


def test_unreachable_endpoint(chat):
    chat.shutdown()
    chat.server_close()
    assert "cannot reach" in chat.define("one").err


def test_local_model_continues_the_prompt_without_repeating_it(tmp_path):
    generate = LocalModel(str(save_mistral(tmp_path)))
    answer = generate("Give the definition")
    assert answer
    assert "Give the definition" not in answer
