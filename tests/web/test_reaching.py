"""Links from elsewhere: through an HTTPS proxy on loopback, and between two network namespaces."""

import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.net.support import Program, until
from tests.support import COMMAND, ROOT, tilenook
from tests.web.support import Server

PROGRAM = "%h/tilenook/.venv/bin/tilenook"
NGINX = """daemon off; pid {folder}/pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  {server}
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


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="It needs systemd.")
def test_systemd_accepts_the_examples_service(tmp_path):
    unit = (ROOT / "examples" / "tilenook.service").read_text()
    (path := tmp_path / "tilenook.service").write_text(unit.replace(PROGRAM, sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert (done.returncode, "tilenook.service" in done.stderr) == (0, False), done.stderr


@pytest.fixture
def service_flags(tmp_path):
    """Runs the examples' nginx, on loopback. Gives the flags of their service, to match."""
    if not shutil.which("nginx"):
        pytest.skip("It needs nginx.")
    outer, inner = free_port(), free_port()

    def adapted(name):
        text = (ROOT / "examples" / name).read_text().replace("8048", f"{inner}")
        text = text.replace("/etc/letsencrypt/live/games.example.org", f"{tmp_path}")
        text = text.replace("listen 443", f"listen 127.0.0.1:{outer}")
        return text.replace("//games.example.org", f"//127.0.0.1:{outer}")

    (tmp_path / "nginx.conf").write_text(
        NGINX.format(folder=tmp_path, server=adapted("nginx.conf"))
    )
    key = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    key += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(key.split(), cwd=tmp_path, check=True, capture_output=True)
    with running("nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"):
        until(lambda: is_listening(outer))
        yield re.search(f"ExecStart={PROGRAM} web (.*)", adapted("tilenook.service"))[1].split()


def test_a_members_page_outlasts_a_restart_of_the_service(home, visit, service_flags):
    with Server(home, *service_flags) as server:
        link = json.loads(tilenook("people", "add", "Ana", "--json").stdout)[0]["link"]
        assert link.startswith(f"{service_flags[-1]}/?token=")
        ana = visit(link, "phone", ignore_https_errors=True)
        ana.press("Play 2048", "Start")
        ana.sees("Autoplay")
        server.process.terminate()
        assert server.status() == 0
    ana.sees("The server cannot be reached.")
    with Server(home, *service_flags):
        expect(ana.page.locator("#offline")).to_be_hidden()
        ana.page.reload()
        ana.sees("Autoplay")
    assert [cookie["secure"] for cookie in ana.page.context.cookies()] == [True]


def test_a_browser_and_a_terminal_play_through_an_https_proxy(home, visit, tmp_path, service_flags):
    with Server(home, *service_flags) as server:
        owner = visit(server.address, ignore_https_errors=True)
        owner.press("Play Scrabble", "You and a friend by link", "Start")
        link = owner.page.get_by_label("The link for Player 2", exact=True).input_value()
        assert link.startswith(f"{service_flags[-1]}/")
        trust = {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem")}
        with Program(tmp_path / "guest", "join", link, "--name", "Bo", environment=trust) as guest:
            owner.press("Pass", "Pass")
            guest.type("-")
            owner.sees("Bo passed.")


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
        assert b"refused" in called.stderr if way == "leave" else called.returncode == 0
