import os
from pathlib import Path

import pytest
from hypothesis import settings

import tiny
from chats import EXAMPLES, LAYOUT
from heedful.focus.encoding import encode
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.runtime.settings import RuntimeSettings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def runtime():
    """Tests of equality use float32."""
    return Runtime.pick(RuntimeSettings(device="cpu", precision="fp32"))


@pytest.fixture(scope="session", params=tiny.GENERATORS)
def generator(request, tmp_path_factory, runtime):
    """A frozen tiny model of each supported architecture."""
    folder = tiny.save_generator(tmp_path_factory.mktemp(request.param), request.param)
    return Generator.load(folder, runtime)


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("HEEDFUL_TEST_DATA")):
        pytest.skip("HEEDFUL_TEST_DATA does not name a folder of the public data")
    return Path(folder)


@pytest.fixture
def rows(generator):
    return encode(generator, LAYOUT, EXAMPLES)
