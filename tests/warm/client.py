"""Stands in for `python -m MODULE`: the warm server runs it, with this process's streams.

It passes signals on, and ends as the program did. Without a server, it becomes a real Python.
It imports only what is built in, since `os` and `socket` would double its time.
"""

import _signal
import _socket
import marshal
import posix
import sys

arguments, child = sys.argv[1:], 0
server = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
if server.connect_ex(posix.environ[b"TILENOOK_WARM"]) == 0:
    streams = b"".join(number.to_bytes(4, sys.byteorder) for number in range(3))
    request = marshal.dumps((arguments, posix.environ, posix.getcwd()))
    server.sendmsg([request], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
    child = int(server.recv(20))
if not child:
    posix.execv(sys.executable, [sys.executable, *arguments])
for number in _signal.SIGINT, _signal.SIGTERM:
    _signal.signal(number, lambda number, _: posix.kill(child, number))
posix.closerange(0, 3)
if (status := int(server.recv(20))) < 0:
    for number in _signal.SIGINT, _signal.SIGTERM:
        _signal.signal(number, _signal.SIG_DFL)
    posix.kill(posix.getpid(), -status)
posix._exit(status)
