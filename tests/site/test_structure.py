"""Which code may import which."""

from graphlib import TopologicalSorter

import grimp
import pytest

from konsite.layers import LAYERS
from tests.harness.site import ROOT


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph(*LAYERS, include_external_packages=True, cache_dir=None)


def test_every_package_has_its_layer():
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    assert packages - {"tests", "benchmarks", "training"} == set(LAYERS)


def test_the_packages_import_only_downwards():
    graph = grimp.build_graph(*LAYERS, cache_dir=None)
    assert graph.find_illegal_dependencies_for_layers(LAYERS) == set()


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*LAYERS, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


@pytest.mark.parametrize("pure", ["games.engine", "games.rules"])
def test_the_engine_and_the_rules_are_pure_python(graph, pure):
    for framework in ("django", "channels", "accounts"):
        assert graph.find_shortest_chains(pure, framework) == set()


def test_no_game_imports_another(graph):
    games = graph.find_children("games.rules")
    assert graph.find_illegal_dependencies_for_layers([games]) == set()


def test_shared_code_never_imports_a_game(graph):
    imports = graph.find_matching_direct_imports("** -> games.rules.**")
    # The coach is an app for Kon alone.
    allowed = ("games.rules", "coach")
    assert imports
    assert [each for each in imports if not each["importer"].startswith(allowed)] == []


def test_a_migration_leans_on_no_live_code_but_the_models(graph):
    """A released migration is never edited, so whatever it imports can never be renamed."""
    imports = graph.find_matching_direct_imports("*.migrations.* -> **")
    own = {each["imported"] for each in imports if each["imported"].split(".")[0] in LAYERS}
    assert {name for name in own if not name.endswith(".models")} == {"games.append_only"}
