"""scikit-build-core, with a compiler of its own for a machine that has none.

The `ziglang` package holds a Clang. It is asked for only when it is needed, since it is large.
"""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from scikit_build_core import build

_ZIG = "ziglang>=0.17,<0.18"
_PROCESSORS = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}
_SYSTEMS = {"win32": "windows-gnu", "darwin": "macos.11.0", "linux": "linux-gnu.2.28"}
_PROBE = """#include <algorithm>
#include <bit>
#include <span>
int least(std::span<const int> all) { return std::bit_cast<int>(std::ranges::min(all)); }
"""


def _has_compiler() -> bool:
    """Microsoft's has no vector types, so on Windows only one that `CXX` names counts."""
    named = os.environ.get("CXX")
    if not named and sys.platform == "win32":
        return False
    # With no developer tools, the c++ of macOS opens a dialogue that offers them.
    if not named and sys.platform == "darwin" and not _succeeds(["xcode-select", "-p"]):
        return False
    command = [named] if named and shutil.which(named) else shlex.split(named or "c++")
    return _succeeds([*command, "-std=c++20", "-fsyntax-only", "-xc++", "-"], _PROBE)


def _succeeds(command: list[str], text: str = "") -> bool:
    try:
        return not subprocess.run(command, input=text.encode(), capture_output=True).returncode
    except OSError:
        return False


def _zig_target() -> str | None:
    """What Zig should build for, if it is to build. `ZIG_TARGET` says so outright."""
    if os.environ.get("BLOKUS_NO_KERNEL"):
        return None
    if target := os.environ.get("ZIG_TARGET"):
        return target
    # On Windows this Python may be emulated, so the machine's own processor is no guide.
    machine = sysconfig.get_platform()[4:] if sys.platform == "win32" else platform.machine()
    processor, system = _PROCESSORS.get(machine), _SYSTEMS.get(sys.platform)
    if not (processor and system) or sys.maxsize < 2**32 or _has_compiler():
        return None
    musl = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
    return f"{processor}-{'linux-musl' if musl else system}"


def _prepared(hook: Callable[..., Any]) -> Callable[..., Any]:
    """The hook, with CMake pointed at Zig where that is to build."""

    @wraps(hook)
    def call(*arguments: Any, **named: Any) -> Any:
        if not (target := _zig_target()):
            return hook(*arguments, **named)
        os.environ |= {"CMAKE_GENERATOR": "Ninja", "ZIG_TARGET": target}
        if (package := find_spec("ziglang")) and package.origin:
            zig = Path(package.origin).with_name("zig.exe" if sys.platform == "win32" else "zig")
            toolchain = Path(__file__).with_name("zig.cmake")
            os.environ |= {"ZIG": zig.as_posix(), "CMAKE_TOOLCHAIN_FILE": toolchain.as_posix()}
        found = hook(*arguments, **named)
        return [*found, _ZIG] if hook.__name__.startswith("get_requires") else found

    return call


get_requires_for_build_wheel = _prepared(build.get_requires_for_build_wheel)
get_requires_for_build_editable = _prepared(build.get_requires_for_build_editable)
build_wheel = _prepared(build.build_wheel)
build_editable = _prepared(build.build_editable)
get_requires_for_build_sdist = build.get_requires_for_build_sdist
build_sdist = build.build_sdist
