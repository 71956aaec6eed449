"""python -m benchmarks [core] [viewer] [classroom] [interfaces]: all of them, unless some are named."""

import importlib
import os
import platform
import sys

NAMES = ("core", "viewer", "classroom", "interfaces")

if not set(sys.argv[1:]) <= set(NAMES):
    sys.exit(__doc__)
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or NAMES:
    importlib.import_module(f"benchmarks.{name}").run()
