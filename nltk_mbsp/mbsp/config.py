"""The manual's settings. One that can have no effect raises an error that says what to use."""

import codecs
import os
import sys
from collections import UserDict
from pathlib import Path
from types import ModuleType
from typing import Any

from nltk_mbsp.mbsp.readonly_list import Fixed

_IN_PROCESS = "has no effect, since parsing runs in this process"
_ADVICE = {
    "MODULE": "config.MODULE only reports the package's folder; set config.paths['models']",
    "LOCALHOST": f"config.LOCALHOST {_IN_PROCESS}; give host= to a Client or Server",
    "hosts": f"config.hosts {_IN_PROCESS}; reach a server with Mbt(host=...) or Timbl(host=...)",
    "ports": f"config.ports {_IN_PROCESS}; give port= to a Client or Server",
}
_SWITCHES = ("autostart", "autostop", "log", "verbose", "threading")


class _Paths(UserDict[str, Any]):
    def __setitem__(self, key: str, value: Any) -> None:
        if key != "models":
            raise ValueError(
                f"config.paths[{key!r}] has no effect, since no outside program runs; set"
                " config.paths['models'], or serve a TiMBL or MBT model with Server(features=...)"
            )
        self.data[key] = os.fspath(value)


MODULE = str(Path(__file__).parents[1])
LOCALHOST = "localhost"
hosts = Fixed([LOCALHOST] * 4, _ADVICE["hosts"])
ports = Fixed([6061, 6062, 6063, 6064], _ADVICE["ports"])
autostart = True
autostop = False
log = False
verbose = True
threading = True
paths = _Paths(models=Path(MODULE, "models", "english"))
encoding = "utf-8"


class _Config(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        if name in _ADVICE:
            if value != getattr(self, name):
                raise ValueError(_ADVICE[name])
            return
        if name == "paths":
            paths.update(value)
            return
        if name == "encoding":
            codecs.lookup(value)
        elif name in _SWITCHES:
            if value not in (True, False):
                raise ValueError(f"config.{name} is True or False, not {value!r}")
        elif not name.startswith("__"):
            known = ", ".join([*_SWITCHES, "encoding", "paths"])
            raise AttributeError(f"there is no setting config.{name}; use one of {known}")
        super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Config
