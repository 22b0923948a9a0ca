"""Starting the Chromium that this machine has."""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

UNWANTED_FEATURES = (
    # Each window would load these pages, which cost more than ours.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # Our list replaces Playwright's, which has these.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "OptimizationHints",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
)
FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
)


@asynccontextmanager
async def launched():
    async with async_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        found = [*filter(None, map(shutil.which, names)), playwright.chromium.executable_path]
        if not Path(found[0]).exists():
            stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            stop("no Chromium: install it, or run `playwright install chromium`")
        chromium = await playwright.chromium.launch(executable_path=found[0], args=FLAGS)
        async with chromium:
            yield chromium
