import pytest

from rulekit import paths


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """A data folder that holds the compiled kernel, unless the kernel was imported before this was asked for."""
    folder = tmp_path_factory.mktemp("compiled")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "home", lambda: folder)
        import rulekit.simulation.tuned.kernel  # noqa: F401
    return folder


@pytest.fixture(autouse=True)
def kernel_home(compiled):
    """Worker processes that are given this folder need not compile the kernel again."""
    return compiled
