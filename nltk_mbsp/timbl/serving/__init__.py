"""The line protocols of timblserver and mbtserver, on a TCP port."""

from nltk_mbsp.timbl.serving.server import Server
from nltk_mbsp.timbl.serving.server_process import ServerProcess
from nltk_mbsp.timbl.serving.service_factory import open_service

__all__ = ["Server", "ServerProcess", "open_service"]
