import ast
import sys
from pathlib import Path

import durak_bot.rules


def test_the_rules_import_only_the_standard_library():
    imported = set()
    for source in Path(durak_bot.rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("durak_bot" if node.level else node.module)
    assert "dataclasses" in imported
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
