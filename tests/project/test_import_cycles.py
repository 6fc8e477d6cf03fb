"""No modules import each other, directly or through others, except for types."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def import_cycles(package):
    """Some chains of imports that come back to their start; none only if the package has none."""
    graph = grimp.build_graph(package, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in sorted(graph.modules)}
    # It imports only when it is called, which is its purpose.
    imports[f"{package}.upward"] = set()
    cycles = []
    while True:
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            chain = error.args[1][::-1]
            cycles.append(chain)
            # With one link cut, the search goes on to any other cycle.
            imports[chain[0]].remove(chain[1])
        else:
            return cycles


def test_no_modules_import_each_other():
    assert [" -> ".join(chain) for chain in import_cycles("rulekit")] == []


@pytest.mark.parametrize(
    ("last_module", "modules_in_cycle"),
    [
        ("from planted import second", {"second", "third"}),
        ("import planted.first", {"first", "second", "third"}),
        ("def later():\n    from .second import name", {"second", "third"}),
        ("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from planted.first import name", set()),
    ],
)
def test_that_check_sees_each_cycle_that_is_not_for_types(last_module, modules_in_cycle, tmp_path, monkeypatch):
    sources = {"__init__": "", "first": "import planted.second", "second": "import planted.third", "third": last_module}
    (tmp_path / "planted").mkdir()
    for name, source in sources.items():
        (tmp_path / "planted" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    found = {module.removeprefix("planted.") for chain in import_cycles("planted") for module in chain}
    assert found == modules_in_cycle
