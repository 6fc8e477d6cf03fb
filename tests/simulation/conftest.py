import pytest

from rulekit import paths


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """The data folder that holds the compiled kernel: the one in use when it was first imported, perhaps earlier."""
    folder = tmp_path_factory.mktemp("compiled")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "home", lambda: folder)
        from rulekit.simulation.tuned import kernel
    return kernel.play._cache.cache_path.parents[1]


@pytest.fixture(autouse=True)
def kernel_home(compiled):
    """Worker processes that are given this folder need not compile the kernel again."""
    return compiled
