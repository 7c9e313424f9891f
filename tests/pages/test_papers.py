"""The papers' pages name real code."""

import ast
import re

from markdown_pages import ROOT, for_each

PAPERS = [ROOT / "docs" / "papers" / f"{name}.md" for name in ("delta3d-2005", "nemesis-2010")]
CODE_LINK = r"\[`(\w+)`\]\(([^)]+\.py)\)"


def docstrings(path):
    """By name, for a file's functions, classes and methods. Its constants have None."""
    tree = ast.parse(path.read_text("utf-8"))
    assigned = (node.targets[0] for node in tree.body if isinstance(node, ast.Assign))
    found = dict.fromkeys(target.id for target in assigned if isinstance(target, ast.Name))
    defined = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return found | {node.name: ast.get_docstring(node) for node in defined}


@for_each(PAPERS)
def test_each_name_is_defined_in_the_file_that_it_links_to(page):
    links = re.findall(CODE_LINK, page.read_text("utf-8"))
    assert links
    assert not [(name, file) for name, file in links if name not in docstrings(page.parent / file)]


@for_each(PAPERS)
def test_the_function_of_an_equation_names_it(page):
    found = re.findall(rf"(?ms)^(?:\| )?(Equation \d).*?{CODE_LINK}", page.read_text("utf-8"))
    assert [equation for equation, _, _ in found] == ["Equation 1", "Equation 2"]
    for equation, name, file in found:
        assert equation.lower() in docstrings(page.parent / file)[name].lower(), name
