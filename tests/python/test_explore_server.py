"""The server of `navbench explore`: its address, whom it answers, its limits and its ending."""

import gzip
import http.client
import json
import os
import re
import signal
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from serving import serving

import navbench as nb

OPEN = b'{"ask": "open"}'


@pytest.fixture(scope="module")
def server():
    with serving("--map", "rooms.map") as served:
        yield served
        assert served.process.poll() is None


def connect(address):
    url = urlsplit(address)
    assert url.hostname == "127.0.0.1"
    return http.client.HTTPConnection(url.hostname, url.port, timeout=60)


def fetch(address, name="", body=None, method=None, headers=None, over=None):
    """As the page would, but for `headers`, where None leaves one out."""
    url = urlsplit(address)
    usual = {"Origin": f"http://{url.netloc}", "Content-Type": "application/json"} if body else {}
    sent = {key: value for key, value in (usual | (headers or {})).items() if value is not None}
    with closing(connect(address)) as own:
        connection = over or own
        connection.request(method or ("POST" if body else "GET"), url.path + name, body, sent)
        response = connection.getresponse()
        response.body = response.read()
    return response


def ask(address, **request):
    reply = fetch(address, "ask", json.dumps(request).encode()).body
    return json.loads(reply[4 : 4 + int.from_bytes(reply[:4], "little")])


def raw(address):
    return socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=60)


def head(address, *lines):
    url = urlsplit(address)
    usual = [
        f"Host: {url.netloc}",
        f"Origin: http://{url.netloc}",
        "Content-Type: application/json",
    ]
    return "\r\n".join([f"POST {url.path}ask HTTP/1.1", *usual, *lines, "", ""]).encode()


def statuses(address, sent):
    """Of all the replies to these bytes."""
    with raw(address) as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        return [*map(int, re.findall(rb"HTTP/1.1 (\d+)", connection.makefile("rb").read()))]


def test_the_address_has_a_new_token_each_run(server):
    with serving("--map", "rooms.map") as other:
        tokens = {
            re.fullmatch(r"http://127\.0\.0\.1:\d+/([0-9a-f]{32})/", each.address)[1]
            for each in (server, other)
        }
    assert len(tokens) == 2


@pytest.mark.skipif(not os.path.exists("/proc/net/tcp"), reason="it needs /proc")
def test_it_listens_on_the_loopback_address_only(server):
    port = f":{urlsplit(server.address).port:04X}"
    listening = []
    for table in filter(os.path.exists, ["/proc/net/tcp", "/proc/net/tcp6"]):
        with open(table) as rows:
            listening += [row[1] for row in map(str.split, rows) if row[3] == "0A"]
    assert [at for at in listening if at.endswith(port)] == [f"0100007F{port}"]


def test_the_flags_reach_the_page_and_its_costs_are_the_librarys():
    flags = "--map rooms.map --algo astar,dijkstra --from 128,225 --to 156,102 --moves 4"
    with serving(*flags.split()) as served:
        searches = ask(served.address, ask="search")["searches"]
    expected = nb.load("rooms.map").search((128, 225), (156, 102), moves=4)
    assert [each["algo"] for each in searches] == ["astar", "dijkstra"]
    assert [each["cost"] for each in searches] == [expected.cost] * 2
    assert searches[0]["expanded"] == expected.expanded


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--port 65536", "--port takes a whole number from 0 to 65535"),
        ("--from 1,1", "give both --from and --to"),
        ("--algo astar,jps,bfs", "two"),
        ("--algo asstar", "astar"),
    ],
)
@pytest.mark.usefixtures("server")
def test_bad_flags_are_refused_before_any_address(navbench, words, cause):
    done = navbench("explore", "--map", "rooms.map", "--no-browser", *words.split(), code=2)
    assert (done.stdout, cause in done.stderr) == ("", True), done.stderr


def test_a_port_serves_one_run_at_a_time(navbench):
    with serving("--map", "rooms.map") as first, closing(connect(first.address)) as kept:
        port = urlsplit(first.address).port
        assert fetch(first.address, over=kept).status == 200
        said = navbench("explore", "--map", "rooms.map", "--no-browser", "--port", port, code=2)
        assert f"cannot listen on port {port}: Address already in use" in said.stderr
        first.process.kill()
        first.process.wait()
        with serving("--map", "rooms.map", "--port", port) as second:
            assert fetch(second.address).status == 200
            assert fetch(first.address).status == 403


@pytest.mark.parametrize(("name", "body"), [("", None), ("script.js", None), ("ask", OPEN)])
def test_each_address_needs_the_token_and_its_own_host_and_origin(server, name, body):
    address, url = server.address, urlsplit(server.address)
    assert fetch(address, name, body).status == 200
    local = {"Host": f"localhost:{url.port}", "Origin": f"http://localhost:{url.port}"}
    assert fetch(address, name, body, headers=local).status == 200

    token = url.path.strip("/")
    for wrong in ("", "x" + token[1:], token[:-1] + "x", token[:-1], token + "0"):
        assert fetch(address.replace(token, wrong), name, body).status == 403
    for host in ("other.invalid", "127.0.0.1", f"127.0.0.1.other.invalid:{url.port}", ""):
        both = {"Host": host, "Origin": f"http://{host}"}
        assert fetch(address, name, body, headers=both).status == 403
    for origin in ("http://other.invalid", "null", "http://127.0.0.1", f"http://{url.netloc}0"):
        refused = fetch(address, name, body, headers={"Origin": origin})
        assert (refused.status, token.encode() in refused.body) == (403, False)
    assert fetch(address, name, body, headers={"Origin": None}).status == (403 if body else 200)


@pytest.mark.parametrize(
    "name", ["rooms.map", "../rooms.map", "%2e%2e/dev", "ask/", "script.js%00"]
)
def test_it_serves_no_file(server, name):
    assert fetch(server.address, name).status in (400, 404)


def test_a_request_cannot_name_a_plugin(server):
    reply = ask(server.address, ask="search", algos=["plugin:path=./absent.so"])
    (said,) = [each["error"] for each in reply.get("searches", [reply])]
    assert "No such file" not in said


@pytest.mark.parametrize("method", ["OPTIONS", "PUT", "DELETE", "GET"])
def test_requests_must_be_posted(server, method):
    assert fetch(server.address, "ask", OPEN, method).status == 405


@pytest.mark.parametrize(("name", "body"), [("", None), ("ask", OPEN), ("absent", None)])
def test_every_reply_is_private_whole_and_not_compressed(server, name, body):
    headers = {"Accept-Encoding": "gzip, br", "Range": "bytes=0-1,0-"}
    response = fetch(server.address, name, body, headers=headers)
    assert response.body == fetch(server.address, name, body).body
    policy = response.headers["Content-Security-Policy"]
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert response.headers["Cache-Control"] == "no-store"
    assert response.headers["Referrer-Policy"] == "no-referrer"
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert not [key for key in response.headers if key.lower().startswith("access-control")]


def test_one_connection_serves_many_requests(server):
    request = head(server.address, f"Content-Length: {len(OPEN)}") + OPEN
    assert statuses(server.address, request * 20) == [200] * 20


def test_a_body_is_limited_however_it_is_sent(server):
    address = server.address
    most = ask(address, ask="open")["limits"]["bytes"]
    assert fetch(address, "ask", OPEN.ljust(most)).status == 200
    assert statuses(address, head(address, f"Content-Length: {most + 1}")) == [413]
    assert fetch(address, "ask", OPEN.ljust(most + 1)).status == 413
    assert fetch(address, "ask", iter([OPEN])).status == 411
    assert statuses(address, head(address) + OPEN) == [411]
    for headers in ({"Content-Encoding": "gzip"}, {"Content-Type": "text/plain"}):
        assert fetch(address, "ask", gzip.compress(OPEN), headers=headers).status == 415
    for lengths in (["-1"], ["1e3"], ["9" * 30], ["2", "15"]):
        lines = [f"Content-Length: {length}" for length in lengths]
        assert statuses(address, head(address, *lines) + OPEN) == [400]


def test_the_body_of_a_refused_request_is_not_taken_for_another(server):
    inner = head(server.address, f"Content-Length: {len(OPEN)}") + OPEN
    outer = head(server.address, "Origin: null", f"Content-Length: {len(inner)}")
    assert statuses(server.address, outer + inner) == [403]


@pytest.mark.parametrize("filler", [b"a", b"Name: value\r\n", b"\n"])
@pytest.mark.parametrize("opening", [b"GET /", b"GET / HTTP/1.1\r\n"])
def test_headers_are_limited(server, opening, filler):
    with raw(server.address) as connection:
        # Well before the server would tire of waiting for the rest.
        connection.settimeout(4)
        connection.sendall(opening + filler * (100_000 // len(filler)))
        assert connection.recv(12) in (b"", b"HTTP/1.1 400", b"HTTP/1.1 414")


@pytest.mark.parametrize("ranges", ["0" * 8100 + "-", "-," * 4050 + "-"], ids=["long", "many"])
def test_a_long_range_does_no_harm(server, ranges):
    assert fetch(server.address, headers={"Range": f"bytes={ranges}"}).status in (200, 416)


def test_clients_may_leave_at_any_point(server):
    body = b'{"ask": "trace", "side": 0, "algos": ["dijkstra"]}'
    request = head(server.address, f"Content-Length: {len(body)}") + body
    for sent in (0, 20, len(request) - 5, len(request)):
        for is_reset in (0, 1):
            with raw(server.address) as connection:
                connection.setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", is_reset, 0)
                )
                connection.sendall(request[:sent])
    assert ask(server.address, ask="search")["searches"][0]["status"] == "found"


@pytest.mark.parametrize("ending", ["stop", "Ctrl-C"])
def test_long_work_can_be_stopped(ending, tmp_path):
    nb.generate("random", 700).save(tmp_path / "noise.map")
    with serving("--map", tmp_path / "noise.map") as served, ThreadPoolExecutor() as pool:
        slow = pool.submit(ask, served.address, ask="search", algos=["jps+bb"])
        time.sleep(0.3)
        if ending == "stop":
            while not slow.done():
                ask(served.address, ask="stop")
                time.sleep(0.05)
            assert slow.result()["stopped"]
            assert ask(served.address, ask="search")["searches"][0]["status"] == "found"
        else:
            served.process.send_signal(signal.SIGINT)
            assert served.process.wait(10) == 130
            assert served.process.stderr.read().endswith("navbench: interrupted\n")
            assert isinstance(slow.exception(), ConnectionError)


def test_the_browser_gets_an_address_that_works_once(tmp_path):
    program = tmp_path / "a browser; $(true)"
    program.write_text('#!/bin/sh\necho "$@" > opened\n')
    program.chmod(0o755)
    os.mkfifo(tmp_path / "opened")
    options = {"cwd": tmp_path, "env": os.environ | {"BROWSER": str(program)}}
    with serving("--map", "rooms.map", opens_browser=True, **options) as served:
        opened, folder = (tmp_path / "opened").read_text().strip(), urlsplit(served.address).path
        assert folder not in opened
        assert fetch(opened, "ask", OPEN).status == 404
        first = fetch(opened)
        assert (first.status, first.headers["Location"]) == (303, folder)
        assert fetch(opened).status == 403


@pytest.mark.parametrize(("program", "cause"), [("./absent", "No such file"), ("false", "code 1")])
def test_it_serves_on_when_no_browser_opens(program, cause):
    options = {"env": os.environ | {"BROWSER": program}}
    with serving("--map", "rooms.map", opens_browser=True, **options) as served:
        assert cause in next(line for line in served.process.stderr if "browser" in line)
        assert fetch(served.address).status == 200
