"""A private network for Debian's timblserver and mbtserver, which listen on every interface.

    with Namespace() as network:
        network.serve(["timblserver", "-f", train, "-S", "7000", "--daemonize=no"], 7000)
        connection = network.connect(7000)
        network.run([sys.executable, "client.py"])

Its only interface is its own loopback, so any port is free and nothing outside can reach it.
"""

import socket
import subprocess
import sys
import time

_HOLD = "ip link set lo up && echo ready && exec cat"
# A socket belongs for life to the namespace in which it was made, whoever holds it.
_HAND_OVER = """
import socket, sys
made = socket.socket()
socket.send_fds(socket.socket(fileno=int(sys.argv[1])), [b"."], [made.fileno()])
"""


class Namespace:
    def __init__(self):
        command = ["unshare", "--map-root-user", "--net", "sh", "-c", _HOLD]
        pipe = subprocess.PIPE
        self._holder = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT)
        self._servers = []
        if (said := self._holder.stdout.readline()) != b"ready\n":
            self.close()
            raise OSError(f"cannot make a network namespace: {said.decode()}")

    def inside(self, command):
        """The command line that runs ``command`` in the namespace."""
        enter = ["nsenter", f"--target={self._holder.pid}", "--user", "--net"]
        return [*enter, "--preserve-credentials", *map(str, command)]

    def run(self, command, **options):
        """``subprocess.run`` in the namespace."""
        return subprocess.run(self.inside(command), **{"check": True, **options})

    def socket(self):
        """A new TCP socket in the namespace, for use in this process."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            end = theirs.fileno()
            self.run([sys.executable, "-S", "-c", _HAND_OVER, end], pass_fds=[end])
            return socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])

    def connect(self, port, timeout=30):
        connection = self.socket()
        connection.settimeout(timeout)
        connection.connect(("127.0.0.1", port))
        return connection

    def serve(self, command, port, timeout=60, **options):
        """Start a server that stays in the foreground, and wait until it listens on ``port``."""
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = subprocess.Popen(self.inside(command), **quiet | options)
        self._servers.append(server)
        deadline = time.monotonic() + timeout
        while not self._listens(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise OSError(f"{command[0]} did not listen on port {port}")
            time.sleep(0.02)
        return server

    def _listens(self, port):
        # A trial connection would count against the server's limit.
        with open(f"/proc/{self._holder.pid}/net/tcp") as table:  # noqa: PTH123
            rows = [line.split() for line in table]
        return any(row[1].endswith(f":{port:04X}") and row[3] == "0A" for row in rows)

    def close(self):
        for server in self._servers:
            server.kill()
            server.wait()
        self._holder.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
