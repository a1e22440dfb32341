"""``nltk-mbsp serve`` as a child process."""

import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future, TimeoutError
from contextlib import suppress
from typing import IO

from nltk_mbsp.timbl.serving.server import LOOPBACK
from nltk_mbsp.utils.text_input import StrPath

READY = "listening on {host} port {port}"

_READY = re.compile(READY.format(host=r"\S+", port=r"(\d+)"))
_PATIENCE_SECONDS = 10


class ServerProcess:
    """Has ``Server``'s calls. ``arguments`` are the command's, such as ``["-f", "train"]``.

    The child ends with this process, however that ends. ``timeout`` limits the wait for its models.
    """

    def __init__(
        self,
        arguments: Sequence[StrPath] = (),
        port: int = 0,
        host: str = LOOPBACK,
        *,
        timeout: float | None = None,
    ) -> None:
        if isinstance(arguments, str):
            raise TypeError(f"arguments must be a list: use {arguments.split()!r:.80}")
        self.arguments, self.host, self.port, self.timeout = list(arguments), host, port, timeout
        self._process: subprocess.Popen[str] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process and self.running else None

    def start(self) -> "ServerProcess":
        """Returns once clients can connect. Raises OSError, with the child's words, if it fails."""
        if self.running:
            return self
        self.stop()
        command = [sys.executable, "-m", "nltk_mbsp", "serve", "--until-eof"]
        self._process = process = subprocess.Popen(
            [*command, f"--host={self.host}", f"--port={self.port}", *self.arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            start_new_session=True,  # Ctrl-C at a Python prompt must not end the server
        )
        port: Future[int] = Future()
        threading.Thread(target=_follow, args=[process.stdout, port], daemon=True).start()
        try:
            self.port = port.result(self.timeout)
        except BaseException as error:
            self.kill()
            if isinstance(error, TimeoutError):
                raise OSError(f"the server did not start within {self.timeout} seconds") from None
            raise
        return self

    def stop(self) -> None:
        """Ask the child to end, and kill it if it does not."""
        if self._process is not None:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_PATIENCE_SECONDS)
            self.kill()

    def kill(self) -> None:
        process, self._process = self._process, None
        if process is not None and process.stdin is not None:
            process.kill()
            process.wait()
            process.stdin.close()

    def __enter__(self) -> "ServerProcess":
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


def _follow(output: IO[str], port: "Future[int]") -> None:
    """Read all that the child says, so that it never waits on a full pipe."""
    said = []
    with output:
        for line in output:
            if port.done():
                continue
            if ready := _READY.fullmatch(line.strip()):
                port.set_result(int(ready[1]))
            said.append(line)
    if not port.done():
        port.set_exception(OSError(f"the server did not start: {''.join(said).strip()}"))
