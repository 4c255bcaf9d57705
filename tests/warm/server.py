"""Forks `tilenook` and its engine from a process that has loaded them, for `client.py`.

A thousand starts would otherwise be a third of the tests' time. A program with other variables,
or in a test of how programs start, is a real Python.
"""

import asyncio
import atexit
import gc
import marshal
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

VARIABLE = "TILENOOK_WARM"
_MAY_DIFFER = "TILENOOK_HOME", "PYTEST_", "NUMPY_MADVISE", "MALLOC_", "COLUMNS", "LINES"
_MAY_DIFFER += "SDL_", "PYGAME_"  # Gymnasium and PettingZoo set these on import.
_PACKAGES = "cli", "coach", "line", "screens", "server", "stats"


def python():
    """The start of a command that runs one of tilenook's modules, or a script."""
    client = ["-IS", str(Path(__file__).with_name("client.py"))]
    return [sys.executable, *client * (VARIABLE in os.environ)]


def start_engines_warm():
    command, start = python(), asyncio.create_subprocess_exec

    def start_warm(program, *arguments, **options):
        return start(*(command if program == command[0] else [program]), *arguments, **options)

    asyncio.create_subprocess_exec = start_warm


@contextmanager
def running():
    with tempfile.TemporaryDirectory() as folder:
        os.environ[VARIABLE] = f"{folder}/socket"
        own = os.environ | {"TILENOOK_HOME": folder}
        with subprocess.Popen([sys.executable, __file__], stdin=subprocess.PIPE, env=own) as server:
            yield
            if not Path(os.environ[VARIABLE]).exists():  # It is still compiling.
                server.kill()


def _settled(environment):
    return {k: v for k, v in environment.items() if not k.decode().startswith(_MAY_DIFFER)}


def _load():
    from tilenook import catalog
    from tilenook.core.settings import form_defaults
    from tilenook.games.scrabble import definitions, wordlists
    from tilenook.server import browser_files
    from tilenook.session import engine_jobs  # noqa: F401

    for name in _PACKAGES:
        for found in pkgutil.iter_modules(import_module(f"tilenook.{name}").__path__):
            import_module(f"tilenook.{name}.{found.name}")
    for game, spec in catalog.GAMES.items():
        catalog.make_engine(catalog.make_rules(game, form_defaults(spec.settings))).warm_up()
    lexicon = catalog.make_rules("scrabble", {}).lexicon
    definitions.define("CAT", lexicon), wordlists.everyday_vocabulary(lexicon), lexicon.words
    browser_files._version(), browser_files._template("page.html")
    start_engines_warm()
    gc.freeze()


def _serve(usual):
    """Returns a request in each child, and None once the tests have ended."""
    os.close(os.pidfd_open(os.getpid()))  # Where that is refused, no client must find a server.
    listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    listener.bind(os.environ[VARIABLE])
    listener.listen()
    clients, children = {}, {}
    while sys.stdin not in (
        ready := select.select([sys.stdin, listener, *clients, *children], [], [])[0]
    ):
        if ready[0] in clients:  # It was killed.
            os.kill(clients.pop(ready[0]), signal.SIGKILL)
        elif ready[0] in children:
            client, child = children.pop(ready[0])
            clients.pop(client, None)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            os.close(ready[0])
            with suppress(OSError), client:
                client.send(b"%d" % status)
        else:
            client, child = listener.accept()[0], 0
            request, streams, *_ = socket.recv_fds(client, 2**17, 3)
            if request and _settled((request := marshal.loads(request))[1]) == usual:
                if not (child := os.fork()):
                    for each in listener, client, *(other for other, _ in children.values()):
                        each.close()
                    return *request, streams
                clients[client], children[os.pidfd_open(child)] = child, (client, child)
            for stream in streams:
                os.close(stream)
            with suppress(OSError):
                client.send(b"%d" % child)
    for child in clients.values():
        os.kill(child, signal.SIGKILL)
    return None


def _run(arguments, environment, folder, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    # Python has noted what kind of file each stream was.
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    os.environb.update(environment)
    os.chdir(folder)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if "-m" in arguments:
            sys.path[:1] = [] if "-P" in arguments else [folder]
            sys.argv = arguments[arguments.index("-m") + 1 :]
            runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        else:
            sys.path[0], sys.argv = str(Path(arguments[0]).parent), arguments
            runpy.run_path(sys.argv[0], run_name="__main__")
        sys.exit()
    except SystemExit as end:  # As Python ends, but without freeing all that was loaded.
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        os._exit(end.code or 0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    variables = _settled(os.environb)
    _load()
    if asked := _serve(variables):
        _run(*asked)
