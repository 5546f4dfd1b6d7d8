"""`openai:` backends, through the official client, against a stand-in on loopback."""

import base64
import os
import signal
import subprocess
import sys
import threading
import traceback
from io import BytesIO

import distributed
import pikepdf
import pytest
from chat_server import USAGE, chat_server, completion, failure
from drawn import drawn, text_at
from PIL import Image

import pdfgauge
from pdfgauge.backends.specs import choose, resolve
from pdfgauge.backends.vision_answers import Answer
from pdfgauge.backends.vision_model import parse_vision_model
from pdfgauge.errors import InputError
from pdfgauge.report.terminal import comparison
from pdfgauge.runs.budget import BudgetError

KEY = "sk-test-4f9c2b7e1d8a6053"
TEXT = "The pool opens again."


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("PDFGAUGE_CACHE_DIR", str(tmp_path / "cache"))
    with chat_server() as serving:
        yield serving


@pytest.fixture
def corpus(tmp_path):
    def make(*page_counts):
        (folder := tmp_path / "mine").mkdir()
        for number, pages in enumerate(page_counts):
            content = text_at(30, 390 - number, TEXT)
            (folder / f"{number}.pdf").write_bytes(drawn(content, pages=pages))
            (folder / f"{number}.txt").write_text("\n\n".join([TEXT] * pages))
        return folder

    return make


def run(folder, spec, **options):
    return pdfgauge.run(folder, spec, output=folder.parent / "run", jobs=1, **options)


def picture(request):
    url = request["messages"][0]["content"][0]["image_url"]["url"]
    return Image.open(BytesIO(base64.b64decode(url.partition(",")[2])))


def test_pages_are_announced_and_paid_for_once(server, corpus, caplog):
    folder = corpus(2, 1)
    for suffix in ("pdf", "txt"):
        (folder / f"copy.{suffix}").write_bytes((folder / f"0.{suffix}").read_bytes())
    said = []
    server.reply = lambda _: said.append(caplog.text) or completion(f"```markdown\n{TEXT}\n```")
    first = run(folder, server.spec)
    assert f"sending 3 pages to {server.host}, with the key in OPENAI_API_KEY\n" in said[0]
    assert list(first.scores.cer) == [0, 0, 0]
    assert list(first.scores.input_tokens) == [2000, 1000, 2000]
    request = server.requests[0]
    assert (request["authorization"], request["max_tokens"]) == (f"Bearer {KEY}", 4096)
    assert (picture(request).size, picture(request).mode) == ((1240, 875), "RGB")

    second = run(folder, f"other={server.spec} parallel=2")
    assert (len(server.requests), second.record.cached) == (3, 3)
    assert "3 pages cached, the oldest under a day old" in caplog.text
    run(folder, server.spec, no_cache=True)
    assert len(server.requests) == 6
    assert "3 pages will not be cached" in caplog.text


def test_settings_are_sent_and_are_part_of_the_identity(server, corpus):
    settings = ["", " dpi=72", " max_tokens=9", " prompt='Read it.'"]
    finished = run(corpus(1), [server.spec + setting for setting in settings])
    _, small, short, prompted = server.requests
    assert (picture(small).width, short["max_tokens"]) == (595, 9)
    assert prompted["messages"][0]["content"][1]["text"] == "Read it."
    assert len({backend.options_text for backend in finished.record.backends}) == 4


@pytest.mark.parametrize("page_counts", [[9], [1] * 9])
def test_requests_are_in_flight_at_once_with_one_job(server, corpus, page_counts):
    together = threading.Barrier(8, timeout=60)

    def reply(number):
        if number > 1:
            together.wait()
        return completion()

    server.reply = reply
    assert set(run(corpus(*page_counts), server.spec).scores.status) == {"ok"}
    assert len(server.requests) == 9


def test_a_429_is_waited_out_and_a_500_is_tried_again(server, corpus, caplog):
    # More than the client's own retries.
    replies = [failure(429, headers={"retry-after": "0.01"})] * 9 + [failure(500), completion()]
    server.reply = lambda number: replies[number - 1]
    assert list(run(corpus(1), server.spec).scores.cer) == [0]
    assert caplog.text.count("limits the rate of requests") == 1


def test_unsound_replies_are_named_and_only_the_unanswered_are_sent_again(server, corpus):
    replies = [
        completion(finish_reason="length"),
        completion(None, refusal="No."),
        completion(f"{TEXT}\n" * 50),
        None,
        *[failure(500, "overloaded")] * 4,
        completion(),
        completion(),
    ]
    server.reply = lambda number: replies[number - 1] or server.ended.wait()
    folder, spec = corpus(1, 1, 1, 1, 1), f"{server.spec} parallel=1"
    scores = run(folder, spec, timeout=2).scores
    assert list(zip(scores.status, scores.message, strict=True)) == [
        ("error", "cut off at the token limit: page 1"),
        ("error", "a refusal: page 1"),
        ("error", "a loop of repeated text: page 1"),
        ("timeout", "no reply in 2 s: page 1"),
        ("error", "HTTP 500: page 1: overloaded"),
    ]
    assert (set(scores.cer), len(server.requests)) == ({1}, 8)
    assert list(run(folder, spec).scores.status) == ["error"] * 3 + ["ok"] * 2
    assert len(server.requests) == 10


@pytest.mark.parametrize(
    ("text", "reason", "fault"),
    [
        ("I'm sorry, but I can't assist with that.", "stop", "a refusal"),
        ("", "content_filter", "a refusal"),
        (
            "A" + "同じ。" * 300,
            "length",
            "a loop of repeated text, cut off at the token limit",
        ),
        ("I'm sorry that the pool is closed.", "stop", ""),
        ("| yes | 0.00 |\n" * 200, "stop", ""),
        ("Contents" + "." * 900 + "\n" + "".join(f"Line {n}\n" for n in range(300)), "stop", ""),
        ("", "stop", ""),
    ],
    ids=range(7),
)
def test_faults(text, reason, fault):
    assert Answer(text, reason, False, None, None, 0, 0).fault(TEXT) == fault


@pytest.mark.parametrize("text", ["I can't help it.", "Name, date and signature\n" * 30])
def test_a_page_that_only_looks_unsound_is_scored(server, corpus, text):
    folder = corpus(1)
    (folder / "0.txt").write_text(text)
    server.reply = lambda _: completion(text)
    assert list(run(folder, server.spec).scores.cer) == [0]


def test_the_table_names_the_cause_for_private_documents(server, corpus):
    server.reply = lambda number: completion(finish_reason="length" if number > 1 else "stop")
    finished = run(corpus(3), server.spec)
    assert list(finished.scores.message) == ["cut off at the token limit: pages 2-3"]
    assert "error on 0: cut off at the token limit" in comparison(finished, [], "cer")


def test_reasoning_that_only_the_total_counts_is_paid_for(server, corpus):
    server.reply = lambda _: completion(usage=USAGE | {"total_tokens": 1500})
    scores = run(corpus(1), f"m={server.spec}", prices={"m": "in:1000,out:10000"}).scores
    assert (list(scores.output_tokens), list(scores.usd)) == ([500], [6])


def test_only_the_announced_key_is_sent_and_to_no_proxy(server, corpus, monkeypatch, caplog):
    monkeypatch.setenv("OWN_KEY", "own-key")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer other")
    folder = corpus(1)
    with chat_server() as proxy:
        monkeypatch.setenv("http_proxy", f"http://{proxy.host}")
        monkeypatch.setenv("no_proxy", "")
        run(folder, [f"{server.spec} key_env=", f"{server.spec} key_env=OWN_KEY dpi=50"])
    assert not proxy.requests
    sent = [request["authorization"] for request in server.requests]
    assert sent == ["Bearer none", "Bearer own-key"]
    assert f"to {server.host}\n" in caplog.text
    assert "with the key in OWN_KEY" in caplog.text

    with pytest.raises(InputError, match="key_env must name") as raised:
        run(folder, [f"{server.spec} dpi=60", f"{server.spec} key_env={KEY} dpi=70"])
    assert (len(server.requests), KEY in str(raised.value)) == (2, False)


@pytest.mark.parametrize(
    ("url", "is_exposed"),
    [("http://gpu.invalid", True), ("https://gpu.invalid", False), ("http://[::1]:1", False)],
)
def test_plain_http_to_another_machine_is_exposed(url, is_exposed):
    assert parse_vision_model(f"reader@{url}").is_exposed == is_exposed


def test_a_prompt_file_is_the_same_with_a_bom_and_crlf(tmp_path):
    (file := tmp_path / "prompt.txt").write_bytes("Read it.\r\nAll of it.\r\n".encode("utf-8-sig"))
    model = parse_vision_model(f"reader@http://localhost prompt_file={file}")
    assert model.prompt == "Read it.\nAll of it."


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (failure(401, f"Wrong key {KEY}"), "the key in OPENAI_API_KEY was not accepted"),
        (failure(403, f"Not for {KEY[:12]}..."), r"HTTP 403: Not for \[hidden\]"),
        (failure(404, "Unknown"), "check the model's name"),
        (failure(400, "Invalid model name"), "Invalid model name"),
        ((400, [{"error": {"message": "API key not valid."}}], {}), "KEY was not accepted"),
        # As `transformers serve` answers.
        ((400, {"detail": "Pinned to 'a'; requested 'reader'."}, {}), "HTTP 400: Pinned to"),
        (failure(429, "Later", headers={"retry-after": "3600"}), "HTTP 429: Later"),
        (failure(307, headers={"location": "/elsewhere"}), "a redirect is not followed"),
        ((200, {"hello": KEY}, {}), "no chat completion"),
    ],
)
def test_what_concerns_all_pages_stops_the_run_at_once(server, corpus, reply, message):
    server.reply = lambda _: reply
    with pytest.raises(InputError, match=message) as raised:
        run(corpus(5), server.spec)
    assert len(server.requests) == 1
    assert KEY[:12] not in "".join(traceback.format_exception(raised.value))


def test_no_secret_is_stored_or_shown(server, corpus, pdfgauge_command, tmp_path):
    secrets = [KEY, "hunter2", "query-secret-1", base64.b64encode(b"ann:hunter2").decode()]
    replies = [completion(f"{TEXT} {KEY}"), failure(400, f"Bad: {' '.join(secrets)}")]
    server.reply = lambda number: replies[number - 1]
    spec = f"openai:/home/ann/reader@http://ann:hunter2@{server.host}/v1?key=query-secret-1"
    done = pdfgauge_command("run", corpus(1, 1), "-b", spec, "-o", "run", "--jobs", 1)
    assert done.returncode == 0, done.err
    assert server.requests[0]["path"] == "/v1/chat/completions?key=query-secret-1"
    assert server.requests[0]["authorization"] == f"Basic {secrets[3]}"
    stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    everything = b"".join([done.stdout, done.stderr, *stored])
    assert b"page 1: Bad: [hidden]" in everything
    assert not [secret for secret in [*secrets, "/home/ann"] if secret.encode() in everything]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_goes_on(server, corpus, stop):
    is_held, is_released = threading.Event(), threading.Event()

    def reply(number):
        if number == 3:
            is_held.set()
            is_released.wait(60)
        return completion()

    server.reply = reply
    folder, spec = corpus(5), f"{server.spec} parallel=1"
    arguments = ["run", folder, "-b", spec, "-o", folder.parent / "run", "--jobs=1", "--no-cache"]
    command = [sys.executable, "-m", "pdfgauge", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert is_held.wait(120)
        os.kill(process.pid, stop)
        has_waited = any("Waiting for the pages" in line for line in process.stderr)
        is_released.set()
        process.wait()
    assert has_waited == (stop == signal.SIGINT)
    assert list(run(folder, spec, no_cache=True).scores.cer) == [0]
    # Only a kill loses the page that was in flight.
    assert len(server.requests) == (5 if has_waited else 6)


@pytest.mark.parametrize("price", ["0.1", "in:50,out:500"])
def test_max_cost_stops_in_good_order(server, corpus, price):
    folder, spec, prices = corpus(5), f"m={server.spec} max_tokens=100", {"m": price}
    with pytest.raises(BudgetError, match=r"USD 0\.3 is spent"):
        run(folder, spec, prices=prices, max_cost=0.3)
    assert len(server.requests) == 3
    assert list(run(folder, spec, prices=prices, max_cost=0.3).scores.cer) == [0]
    assert len(server.requests) == 5


def test_max_cost_needs_a_price_that_can_be_counted(server, corpus):
    folder, spec = corpus(3), f"m={server.spec}"
    with pytest.raises(InputError, match="needs a --price for m"):
        run(folder, spec, max_cost=1)
    with pytest.raises(BudgetError, match=r"one page of m may cost USD 2; raise --max-cost"):
        run(folder, spec, max_cost=1, prices={"m": 2})
    server.reply = lambda _: completion(usage=None)
    with pytest.raises(InputError, match="counts no tokens"):
        run(folder, spec, max_cost=1, prices={"m": "in:1,out:1"})
    assert len(server.requests) == 1


def test_images_locked_and_damaged_files(server, corpus, caplog):
    folder = corpus(1, 1)
    with pikepdf.open(folder / "0.pdf", allow_overwriting_input=True) as pdf:
        pdf.save(encryption=pikepdf.Encryption(user="open", owner="own"))
    (folder / "1.pdf").write_bytes(b"%PDF-1.4 and no more")
    frames = [Image.new("L", size, "white") for size in ((300, 200), (3510, 100))]
    frames[0].save(folder / "2.tif", save_all=True, append_images=frames[1:])
    (folder / "2.txt").write_text(TEXT)
    scores = run(folder, f"{server.spec} parallel=1", passwords=["open"]).scores
    assert list(scores.status) == ["ok", "error", "ok"]
    assert [picture(request).width for request in server.requests] == [1240, 300, 1755]
    assert "1 page will not be cached" in caplog.text


def test_with_a_cluster_the_pages_leave_from_here(server, corpus):
    options = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, processes=False, **options) as cluster:
        finished = run(corpus(2), server.spec, scheduler=cluster.scheduler_address)
    assert (list(finished.scores.cer), len(server.requests)) == ([0], 2)


@pytest.mark.parametrize("command", ["check", "diff -b pypdf", "draft", "review", "run --repeat 2"])
def test_what_would_pay_by_surprise_is_refused(server, corpus, pdfgauge_command, command):
    folder = corpus(1)
    if not command.startswith("run"):
        (folder / "0.txt").unlink()
    done = pdfgauge_command(*command.split(), folder, "-b", server.spec)
    assert (done.returncode, len(done.err.splitlines()), server.requests) == (2, 1, [])
    assert "vision model" in done.err


def test_it_is_not_among_the_usual_backends(server):
    assert not any(resolved.vision for resolved in choose([], may_send=True)[0])


@pytest.mark.parametrize(
    "spec",
    [
        "openai:reader",
        "openai:http://ann:hunter2@127.0.0.1:1/v1",
        "openai:reader@http://ann:1/hunter2@127.0.0.1:1/v1",
        "openai:reader@http://127.0.0.1:hunter2/v1",
        "openai:reader@http://127.0.0.1:1/v1 key=hunter2",
        "openai:reader@http://127.0.0.1:1/v1 dpi=hunter2",
        "openai:reader@http://127.0.0.1:1/v1 parallel=0",
        "openai:reader@http://127.0.0.1:1/v1 prompt=",
    ],
)
def test_a_bad_spec_is_refused_without_being_quoted(spec):
    with pytest.raises(InputError, match=r"^openai: ") as raised:
        resolve(spec, may_send=True)
    assert "hunter2" not in str(raised.value)


LOGIN = "openai:reader@http://ann:hunter2@127.0.0.1:1/v1"


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        (f"my model={LOGIN}", {}),
        (LOGIN, {"prices": {LOGIN: "$1"}}),
        (LOGIN, {"prices": {f"{LOGIN}/": 1}}),
        (LOGIN, {"markdown": [LOGIN]}),
    ],
)
def test_a_mistyped_option_does_not_quote_the_login(corpus, spec, options):
    with pytest.raises(InputError, match=r"reader@http://127\.0\.0\.1"):
        run(corpus(1), spec, **options)
