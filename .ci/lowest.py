"""Print pip's constraints for the lowest version of all that users install with searchkit."""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for_users = Requirement(extras["all"][0]).extras
lines = project["dependencies"] + [line for extra in sorted(for_users) for line in extras[extra]]

for need in map(Requirement, lines):
    if need.marker is None or need.marker.evaluate():
        floors = [each.version for each in need.specifier if each.operator in (">=", "==")]
        if not floors:
            sys.exit(f"pyproject.toml gives {need.name} no lowest version")
        print(f"{need.name}=={floors[0].removesuffix('.*')}")
