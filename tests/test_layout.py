"""The shape of the source. import-linter holds the layers."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

import grimp

import minebrain

SOURCE = Path(minebrain.__file__).parent
FILES = sorted(path for path in SOURCE.rglob("*.py") if "node_modules" not in path.parts)
MOST_IN_A_CIRCLE = 4
MOST_SIDE_BY_SIDE = 20


def test_no_circle_of_imports_ties_more_than_four_files():
    graph = grimp.build_graph("minebrain", exclude_type_checking_imports=False, cache_dir=None)
    reached = {module: graph.find_upstream_modules(module) for module in graph.modules}
    circles = {
        frozenset({module, *(other for other in others if module in reached[other])})
        for module, others in reached.items()
    }
    assert [sorted(circle) for circle in circles if len(circle) > MOST_IN_A_CIRCLE] == []


def test_no_package_has_more_than_twenty_files_side_by_side():
    counts = Counter(str(path.parent.relative_to(SOURCE)) for path in FILES)
    assert {package: count for package, count in counts.items() if count > MOST_SIDE_BY_SIDE} == {}


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in FILES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(str(path.relative_to(SOURCE)))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
