import os

import pytest
from hypothesis import settings

import bpe
from bpe.formats import hub
from bpe.formats.pretrained import LISTED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test whose browser or hub is missing, except in CI, where that is a failure."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def models(unavailable):
    try:
        bpe.gpt2()
        for model in LISTED.values():
            hub.Repository(model.repository, model.revision).download("tokenizer.json")
    except hub.HubError as error:
        unavailable(f"needs the Hugging Face hub: {error}")
