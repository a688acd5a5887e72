import os
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.helpers import ROOT
from tests.offline_app.hosting import Device, FileHost


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that the builder writes. Of several xdist workers, the first builds it for all."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with FileLock(shared / "site.lock"):
        if not (shared / "site").exists():
            builder = [sys.executable, "-m", "tools.app_builder", "--out", shared / "site"]
            subprocess.run(builder, cwd=ROOT, check=True)
    return shared / "site"


@pytest.fixture
def host(site):
    files = FileHost(site)
    yield files
    files.stop()


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture
def new_device(playwright, tmp_path):
    """No page may fail, or ask any other origin."""
    devices = []

    def new(**options):
        devices.append(Device(playwright, tmp_path / f"profile-{len(devices)}", **options))
        return devices[-1]

    yield new
    for device in devices:
        device.close()
    for device in devices:
        assert device.errors == []
        assert len({url.removeprefix("blob:").split("/")[2] for url in device.requested}) <= 1


@pytest.fixture
def phone(new_device):
    return new_device()
