"""Says how to install Pango, the system library that WeasyPrint needs, on the user's own system."""

import platform
import sys

_WINDOWS = (
    "install MSYS2 from msys2.org, then run in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango",
    r"If MSYS2 is not in C:\msys64, set WEASYPRINT_DLL_DIRECTORIES to its ucrt64\bin folder.",
)
_MAC = (
    "brew install pango",
    "If it is still not found, run: export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib",
)
_LINUX = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "apk add pango",
    "suse": "sudo zypper install pango",
}
_WITHOUT_ROOT = (
    "Without root, run: micromamba create -p ~/pango -c conda-forge pango glib",
    "and then: export LD_LIBRARY_PATH=~/pango/lib PATH=~/pango/bin:$PATH",
)


def pango_advice() -> str:
    if sys.platform == "win32":
        first, *rest = _WINDOWS
    elif sys.platform == "darwin":
        first, *rest = _MAC
    else:
        first, *rest = _linux_command(), *_WITHOUT_ROOT
    return "\n  ".join([f"To install it: {first}", *rest])


def _linux_command() -> str:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    systems = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    return next((_LINUX[system] for system in systems if system in _LINUX), _LINUX["debian"])
