"""``nltk-mbsp serve`` in the background, alone or in groups."""

import atexit
import shlex
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nltk_mbsp.mbsp import config, daemons, events
from nltk_mbsp.mbsp.client import Client
from nltk_mbsp.mbsp.connection import check_port
from nltk_mbsp.mbsp.errors import ClientError, ServerConnectionError
from nltk_mbsp.mbsp.errors import ServerError as ServerError
from nltk_mbsp.mbsp.errors import ServerTimeoutError as ServerTimeoutError
from nltk_mbsp.text import CHUNK, LEMMA, PNP, RELATION

TIMBL = "timbl"
MBT = "mbt"
STAGE_SERVERS = (CHUNK, LEMMA, RELATION, PNP)

_PING_SECONDS = 10


class Server:
    """``features`` maps TiMBL's or MBT's flags to their values.

    An MBT server with none serves the bundled tagger and chunker. A server runs until it is
    stopped, from this Python session or a later one.
    """

    def __init__(
        self,
        name: str,
        host: str = config.LOCALHOST,
        port: int = 6060,
        process: str = TIMBL,
        ping: tuple[str, str] | None = None,
        features: Mapping[str, Any] | None = None,
    ) -> None:
        if process not in (TIMBL, MBT):
            raise ValueError(f"process is TIMBL or MBT, not {process!r}: no outside program runs")
        if ping is not None and (isinstance(ping, str) or len(ping) != 2):
            raise ValueError(f"ping is a request and its response, not {ping!r:.80}")
        self.name, self.host, self.port, self.process = name, host, check_port(port), process
        self.ping, self.features = ping, dict(features or {})
        self.group: Servers | None = None

    @property
    def _address(self) -> str:
        return "127.0.0.1" if self.host == config.LOCALHOST else self.host

    def _command(self) -> list[str]:
        command = [sys.executable, "-m", "nltk_mbsp", "serve"]
        command += [f"--host={self._address}", f"--port={self.port}"]
        if config.encoding != "utf-8":
            command.append(f"--client-encoding={config.encoding}")
        for flag, value in self.features.items():
            command += [flag] if value is None or value is True or value == "" else [flag, value]
        return [str(part) for part in command]

    @property
    def program(self) -> str:
        return shlex.join(self._command())

    def _daemon(self) -> daemons.Daemon | None:
        here = (x for x in daemons.running() if f"--host={self._address}" in x.command)
        return next((daemon for daemon in here if daemon.port == self.port), None)

    @property
    def pid(self) -> int | None:
        """None unless this package runs a server at this address."""
        daemon = self._daemon()
        return daemon.pid if daemon else None

    @property
    def started(self) -> bool:
        """Whether the ping gets its response, or with no ping, whether anything answers."""
        request, expected = self.ping or ("x ?", None)
        try:
            with Client(self._address, self.port, self.name) as client:
                answer = client.send(request, _PING_SECONDS)
        except (ServerConnectionError, ClientError):
            return False
        return expected is None or bool(answer.strip() == expected.strip())

    def start(self, timeout: float = 60) -> None:
        """Does nothing if this server already runs."""
        if daemon := self._daemon():
            self._check_same(daemon)
            return
        if self.process == TIMBL and not self.features:
            raise ValueError(f"the server {self.name!r} has no data; give features={{'-f': FILE}}")
        daemons.start(self.process, self.port, self._command(), timeout)
        if self.ping and not self.started:
            self._end()
            raise ServerError(f"the server {self.name!r} does not answer its ping {self.ping!r}")
        if config.verbose:
            print(f"Started {self.name} at {self.host}:{self.port}", file=sys.stderr)
        if events.server.on_start:
            events.server.on_start(self)

    def _check_same(self, daemon: daemons.Daemon) -> None:
        # In another folder, a relative path names another file.
        moved = any(
            Path(daemon.directory, str(value)).resolve() != Path(str(value)).resolve()
            for flag, value in self.features.items()
            if flag in ("-f", "-i", "-s")
        )
        if moved or daemon.command[1:] != self._command()[1:]:
            raise ServerError(
                f"port {self.port} already has `{shlex.join(daemon.command[3:])}`, started in"
                f" {daemon.directory}; stop() it, or give {self.name!r} another port"
            )

    def _end(self) -> bool:
        if daemon := self._daemon():
            daemon.stop()
        return daemon is not None

    def stop(self) -> None:
        """End the server at this address, if this package started it."""
        if self._end() and events.server.on_stop:
            events.server.on_stop(self)

    def __repr__(self) -> str:
        return f"Server({self.name!r}, host={self.host!r}, port={self.port})"


class Servers(list[Server]):
    """With ``start``, a server starts when it is added. With ``stop``, all stop as Python exits."""

    def __init__(self, start: bool = False, stop: bool = False) -> None:
        super().__init__()
        self._starts, self._stops = start, stop
        atexit.register(self._at_exit)

    def _policy(self) -> tuple[bool, bool]:
        return self._starts, self._stops

    def _at_exit(self) -> None:
        if self._policy()[1]:
            self.stop()

    def insert(self, index: Any, server: Server) -> None:
        if not isinstance(server, Server):
            raise TypeError(f"expected a Server, got {server!r:.60}")
        for other in self:
            if other.name == server.name or other.port == server.port:
                raise ServerError(f"{server!r} needs another name and port than {other!r}")
        super().insert(index, server)
        server.group = self
        try:
            if events.server.on_register:
                events.server.on_register(server)
            if self._policy()[0]:
                server.start()
        except BaseException:
            self.remove(server)  # so that a corrected one can take its name and port
            server.group = None
            raise

    def append(self, server: Server) -> None:
        self.insert(len(self), server)

    def extend(self, servers: Iterable[Server]) -> None:
        for server in list(servers):
            self.append(server)

    def __iadd__(self, servers: Iterable[Server]) -> "Servers":  # type: ignore[override, misc]
        self.extend(servers)
        return self

    def __setitem__(self, *_: Any) -> None:
        raise TypeError("stop() and remove() the old server, then append() the new one")

    def __getattr__(self, name: str) -> Server:
        for server in self:
            if server.name == name:
                return server
        raise AttributeError(f"no server is named {name!r}; there are {[x.name for x in self]}")

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        return {server.name: server for server in self}[key]

    @property
    def started(self) -> bool:
        return all(server.started for server in self)

    def start(self, timeout: float = 60) -> None:
        for server in self:
            server.start(timeout)

    def stop(self) -> None:
        for server in self:
            server.stop()


class _ActiveServers(Servers):
    def _policy(self) -> tuple[bool, bool]:
        return config.autostart, config.autostop

    def insert(self, index: Any, server: Server) -> None:
        replaces = isinstance(server, Server) and server.name in STAGE_SERVERS
        if replaces and (server.name, server.process) != (CHUNK, MBT):
            raise ValueError(
                f"the parser would not use {server!r}: only CHUNK can be replaced, by an MBT"
                " server; put your stages in config.paths['models'], or use an event"
            )
        super().insert(index, server)


active_servers: Servers = _ActiveServers()


def force_quit(processes: Iterable[str] = (TIMBL, MBT)) -> None:
    """End this user's servers of these kinds that this package started, in any session."""
    kinds = [processes] if isinstance(processes, str) else list(processes)
    if not set(kinds) <= {TIMBL, MBT}:
        raise ValueError(f"processes may hold TIMBL and MBT, not {kinds}")
    for daemon in daemons.running():
        if daemon.process in kinds:
            daemon.stop()
