"""Loading and releasing the parser that the manual's functions share."""

from functools import lru_cache
from pathlib import Path

from nltk_mbsp.mbsp import config
from nltk_mbsp.mbsp.server import STAGE_SERVERS, active_servers
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.stages.base import MODELS, release_bundled_models

ALL = "all"


@lru_cache(maxsize=1)
def _load(model: str, threading: bool) -> ShallowParser:
    # A bundled model goes by its name, since it may borrow stages from the English one.
    name = Path(model).name if Path(model).parent == MODELS else model
    return ShallowParser(name, None if threading else 1, tokenizer=None, entities=None)


def loaded() -> ShallowParser:
    """The parser for the present settings. It takes a sentence a line."""
    return _load(config.paths["models"], config.threading)


def start(timeout: float = 60) -> None:
    """Load the models, and start ``active_servers``, each within ``timeout`` seconds."""
    loaded()
    active_servers.start(timeout)


def started(name: str = ALL) -> bool:
    """Whether the models are loaded, or whether the server of this name answers."""
    servers = {server.name: server for server in active_servers}
    if name in servers:
        return servers[name].started
    if name not in (names := [ALL, *STAGE_SERVERS, *servers]):
        raise ValueError(f"there is no server {name!r}; use one of {names}")
    return _load.cache_info().currsize > 0 and (name != ALL or active_servers.started)


def stop() -> None:
    """Release the models, and stop ``active_servers``. The next parse loads the models again."""
    _load.cache_clear()
    release_bundled_models()
    active_servers.stop()
