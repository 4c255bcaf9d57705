"""Links from elsewhere: through an HTTPS proxy on loopback, and between two network namespaces."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.net.support import Program, until
from tests.support import COMMAND
from tests.web.support import Server

NGINX = """daemon off; pid {folder}/pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 127.0.0.1:{outer} ssl;
    ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;
    location / {{
      proxy_pass http://127.0.0.1:{inner};
      proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
      proxy_set_header X-Forwarded-Proto $scheme;
    }}
  }}
}}"""
OWNER = """
import json, sys
from websockets.sync.client import connect
def send(path, do, **fields):
    with connect(sys.argv[1].replace("http", "ws").replace("/?", path), proxy=None) as page:
        first = json.loads(page.recv())
        page.send(json.dumps({"id": 1, "stamp": first["stamp"], "command": {"do": do, **fields}}))
        while json.loads(page.recv())["type"] != "Reply":
            pass
    return first["changes"]
send("/new/scrabble?company=friend&", "Start")
send("/settings?", "UseNetwork", wanted=sys.argv[2] == "choose")
print(send("/game/1?", "Ping")["invitations"][0]["link"])
"""
PHONE = """
import sys, urllib.request as web
web.build_opener(web.ProxyHandler({})).open(sys.argv[1], timeout=60)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.mark.skipif(not shutil.which("nginx"), reason="It needs nginx.")
def test_a_browser_and_a_terminal_play_through_an_https_proxy(home, visit, tmp_path):
    outer, inner = free_port(), free_port()
    (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, outer=outer, inner=inner))
    key = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    key += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(key.split(), cwd=tmp_path, check=True, capture_output=True)
    with (
        running("nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"),
        Server(home, "--port", inner, "--url", f"https://127.0.0.1:{outer}") as server,
    ):
        until(lambda: is_listening(outer))
        owner = visit(server.address, ignore_https_errors=True)
        owner.press("Play Scrabble", "You and a friend by link", "Start")
        link = owner.page.get_by_label("The link for Player 2", exact=True).input_value()
        assert link.startswith(f"https://127.0.0.1:{outer}/")
        trust = {"SSL_CERT_FILE": str(tmp_path / "cert.pem")}
        with Program(tmp_path / "guest", "join", link, "--name", "Bo", environment=trust) as guest:
            owner.press("Pass", "Pass")
            guest.type("-")
            owner.sees("Bo passed.")


@pytest.fixture
def network():
    """Two namespaces that are joined to each other, and to nothing else."""
    names = [f"tilenook-{side}-{os.getpid()}" for side in ("host", "phone")]

    def ip(text):
        return subprocess.run(["ip", *text.split()], capture_output=True).returncode

    if not shutil.which("ip") or ip(f"netns add {names[0]}"):
        pytest.skip("It needs iproute2, and the right to make network namespaces.")
    ip(f"netns add {names[1]}")
    ip(f"-n {names[0]} link add lan type veth peer name lan netns {names[1]}")
    for number, name in enumerate(names, 1):
        for step in (
            f"address add 192.168.77.{number}/24 dev lan",
            "link set lan up",
            "link set lo up",
        ):
            ip(f"-n {name} {step}")
    yield [("ip", "netns", "exec", name) for name in names]
    for name in names:
        ip(f"netns delete {name}")


@pytest.mark.parametrize("way", ["choose", "flag", "leave"])
def test_a_link_works_from_another_machine_only_if_that_was_asked_for(network, way):
    host, phone = network
    flags = ["--bind", "0.0.0.0"] * (way == "flag")
    with running(*host, *COMMAND, "web", *flags, stdout=subprocess.PIPE) as server:
        address = [server.stdout.readline() for _ in range(2)][1].strip()
        link = subprocess.check_output(
            [*host, sys.executable, "-c", OWNER, address, way], text=True
        )
        assert ("192.168.77.1" in link) == (way != "leave")
        tried = link.strip().replace("127.0.0.1", "192.168.77.1")
        called = subprocess.run([*phone, sys.executable, "-c", PHONE, tried], capture_output=True)
        assert (called.returncode == 0) == (way != "leave")
