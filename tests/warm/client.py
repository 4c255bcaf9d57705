"""Stands in for `python -m MODULE`: the warm server runs it, with this process's streams.

It passes signals on, and ends as the program did. Without a server, it becomes a real Python.
"""

import _signal
import marshal
import os
import socket
import sys

arguments, child = sys.argv[1:], 0
server = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
if server.connect_ex(os.environ["TILENOOK_WARM"]) == 0:
    request = marshal.dumps((arguments, dict(os.environ), os.path.abspath("")))  # noqa: PTH100
    socket.send_fds(server, [request], [0, 1, 2])
    child = int(server.recv(20))
if not child:
    os.execv(sys.executable, [sys.executable, *arguments])
for number in _signal.SIGINT, _signal.SIGTERM:
    _signal.signal(number, lambda number, _: os.kill(child, number))
os.closerange(0, 3)
if (status := int(server.recv(20))) < 0:
    for number in _signal.SIGINT, _signal.SIGTERM:
        _signal.signal(number, _signal.SIG_DFL)
    os.kill(os.getpid(), -status)
os._exit(status)
