"""Real programs, and a wire between them that can be read and cut. All is on loopback."""

import itertools
import os
import re
import signal
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import msgspec
from websockets.sync.client import connect

from tests.support import COMMAND
from tests.warm import server as warm
from tilenook.net import protocol
from tilenook.net.invitation import read_invitation
from tilenook.session.updates import Failed

PATIENCE = 120
_IDS = itertools.count(10**6)
# A shell's background job ignores Ctrl-C, and its children would too.
signal.signal(signal.SIGINT, signal.default_int_handler)


def until(condition, describe=str):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.01)
    return found


class Program:
    def __init__(self, home, *arguments, environment=(), prefix=()):
        self.output = ""
        self._seen = 0
        command = [*prefix, *COMMAND] if prefix else [*warm.python(), "-m", "tilenook"]
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"TILENOOK_HOME": str(home)} | dict(environment),
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.kill()

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def expect(self, pattern):
        """Wait for this, after what was last expected."""
        search = re.compile(pattern).search
        until(
            lambda: search(self.output, self._seen) or not self._reader.is_alive(),
            lambda: self.output,
        )
        found = search(self.output, self._seen)
        assert found, self.output
        self._seen = found.end()
        return found

    def invitation(self):
        return read_invitation(self.expect(r"(?m)^tilenook join (\S+)$")[1])

    def end_input(self):
        self.process.stdin.close()

    def status(self):
        self.process.wait(PATIENCE)
        self._reader.join()
        assert "Traceback" not in self.output and "\x1b" not in self.output, self.output
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)  # A program that was forked ends just after its stand-in.
        with suppress(OSError):
            self.end_input()

    def _read(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self.output += line


class Wire:
    """Passes a guest's connections on to a host."""

    def __init__(self, invitation):
        self.to_guest = b""
        self.losing = None
        """The direction in which all is lost: "to guest" or "to host"."""
        self.lost = b""
        self._port = invitation.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._ends = []
        self.invitation = invitation._replace(port=self._listener.getsockname()[1])
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        ends, self._ends = self._ends, []
        _hang_up(*ends)
        self.losing, self.lost = None, b""

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                guest, _ = self._listener.accept()
                try:
                    host = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    guest.close()
                    continue
                self._ends += [guest, host]
                for way in (guest, host, "to host"), (host, guest, "to guest"):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, direction):
        with suppress(OSError):
            while data := source.recv(65536):
                if direction == self.losing:
                    self.lost += data
                    continue
                if direction == "to guest":
                    self.to_guest += data
                sink.sendall(data)
        _hang_up(source, sink)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError), end:
            end.shutdown(socket.SHUT_RDWR)


@contextmanager
def calling(invitation, name="Bo", version=protocol.VERSION, **options):
    """A guest's terminal, without its checks."""
    headers = {"Authorization": f"Bearer {invitation.code}", protocol.VERSION_HEADER: version}
    address = f"ws://127.0.0.1:{invitation.port}{protocol.TERMINAL_PATH}?name={name}"
    with connect(address, proxy=None, additional_headers=headers, **options) as connection:
        yield connection


def exchange(connection, data):
    """Returns the reply. A command answers the last position that was heard."""
    if not isinstance(data, str | bytes):
        data = protocol.write(protocol.Request(next(_IDS), connection.last["stamp"], data))
    connection.send(data)
    while (message := hear(connection))["type"] != "Reply":
        pass
    return message


def hear(connection):
    message = msgspec.json.decode(connection.recv(PATIENCE))
    if message["type"] == "Snapshot":
        connection.last = message
    return message


def take_updates(session):
    for update in session.updates():
        if isinstance(update, Failed):
            raise update.error


def caught_up(session, condition):
    """Take updates until the condition holds."""

    def holds():
        take_updates(session)
        return condition()

    until(holds)
