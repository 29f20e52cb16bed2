"""What the browser tests need beyond Python packages: Chromium, Firefox, fonts, Node and its packages."""

import os
import shutil
import subprocess
import sys

from tools.environment import ROOT

# By Debian's package for it: the names that a program may have on PATH.
_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox-esr": ("firefox-esr", "firefox"),
    "npm": ("npm",),
}
_FONTS = "fonts-noto-core"


def prepare_browsers() -> None:
    """Find each program or install it. Without one this stops, so that no test is skipped unseen."""
    missing = [package for package, names in _PROGRAMS.items() if not any(map(shutil.which, names))]
    if missing:
        _install_with_apt(missing)
    _install_node_packages()


def _install_with_apt(packages: list[str]) -> None:
    advice = f"The tests need {', '.join(packages)} on PATH. Install that, then run them again."
    if not shutil.which("apt-get"):
        sys.exit(advice)
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    print(f"Installing {', '.join(packages)} with apt-get ...", file=sys.stderr, flush=True)
    _run_or_exit([*apt, "update"], advice)
    _run_or_exit([*apt, "install", "--no-install-recommends", *packages, _FONTS], advice)


def _install_node_packages() -> None:
    installed = ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        command = [shutil.which("npm") or "npm", "install", "--no-save", "--loglevel=error"]
        _run_or_exit(command, "npm could not install the packages of package.json.")


def _run_or_exit(command: list[str], advice: str) -> None:
    try:
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(advice)
