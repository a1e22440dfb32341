"""Server processes that outlive this one, and the records by which a later session finds them.

A server inherits a lock on its record, which the system releases when the server ends. So a locked
record's process id is still that server's, and never some other program's that reuses the number.
"""

import json
import os
import re
import signal
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nltk_mbsp.mbsp.errors import ServerError, ServerTimeoutError

_STOP_SECONDS = 10
_POLL_SECONDS = 0.02

_children: dict[int, subprocess.Popen[bytes]] = {}


@dataclass
class Daemon:
    record: Path
    pid: int
    process: str
    port: int
    command: list[str]
    directory: str

    def is_alive(self) -> bool:
        import fcntl

        with suppress(FileNotFoundError), self.record.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def stop(self) -> None:
        for each in (signal.SIGTERM, signal.SIGKILL):
            if self.is_alive():
                with suppress(ProcessLookupError):
                    os.kill(self.pid, each)
                _wait(lambda: not self.is_alive(), _STOP_SECONDS)
        if child := _children.pop(self.pid, None):
            child.wait()
        self.record.unlink(missing_ok=True)
        self.record.with_suffix(".log").unlink(missing_ok=True)


def _folder() -> Path:
    if sys.platform == "win32":
        raise ServerError("background servers need Unix; run `nltk-mbsp serve` in its own window")
    folder = Path(tempfile.gettempdir(), f"nltk-mbsp-servers-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise ServerError(f"{folder} is not a private folder of yours; remove it or set TMPDIR")
    return folder


def running() -> list[Daemon]:
    """This user's servers. The records of those that have ended are removed."""
    found = []
    for record in sorted(_folder().glob("*.json")):
        with suppress(FileNotFoundError, json.JSONDecodeError):  # another session is at work on it
            daemon = Daemon(record, **json.loads(record.read_text()))
            if daemon.is_alive():
                found.append(daemon)
            else:
                daemon.stop()
    return found


def start(process: str, port: int, command: list[str], timeout: float) -> None:
    """Return once the server says that it listens, so no other program's port can pass for it."""
    folder = _folder()
    import fcntl

    handle, name = tempfile.mkstemp(".json", f"{port}-", folder)
    record = Path(name)
    with os.fdopen(handle, "w") as file, record.with_suffix(".log").open("ab") as output:
        fcntl.flock(file, fcntl.LOCK_EX)
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=[handle],
            # The manual has scripts find the package through sys.path.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
        _children[child.pid] = child
        daemon = Daemon(record, child.pid, process, port, command, str(Path.cwd()))
        json.dump({key: value for key, value in vars(daemon).items() if key != "record"}, file)
        log = record.with_suffix(".log").open(errors="replace")
    with log:
        try:
            _await_port(child, port, lambda: (log.seek(0), log.read())[1], timeout)
        except BaseException:
            daemon.stop()
            raise


def _await_port(
    child: subprocess.Popen[bytes], port: int, said: Callable[[], str], timeout: float
) -> None:
    ready = re.compile(rf"^listening on \S+ port {port}$", re.MULTILINE)
    if not _wait(lambda: child.poll() is not None or bool(ready.search(said())), timeout):
        raise ServerTimeoutError(
            f"the server on port {port} did not start in {timeout} seconds; raise the timeout"
        )
    if child.poll() is not None:
        raise ServerError(f"the server on port {port} did not start: {said().strip()[-1000:]}")


def _wait(is_done: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() >= deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
