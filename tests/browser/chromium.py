"""Finds a Chromium for the browser tests. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MISSING = (
    "NO CHROMIUM: THE BROWSER TESTS ARE SKIPPED. "
    "Put one on PATH, name it in CHROMIUM, or run: playwright install chromium"
)
# The tests talk to loopback only, and so should the browser.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find(playwright):
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def main():
    with sync_playwright() as playwright:
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if not find(playwright):
            print(f"\n{'!' * 80}\n{MISSING}\n{'!' * 80}\n", file=sys.stderr)


if __name__ == "__main__":
    main()
