import subprocess
import sys

import pytest

from tests.support import ROOT

PROGRAM = """
import importlib, pkgutil, sys, bpe_explorer
for module in pkgutil.walk_packages(bpe_explorer.__path__, "bpe_explorer."):
    importlib.import_module(module.name)
print({"pandas", "pyarrow"} & set(sys.modules))
"""


@pytest.mark.slow
def test_no_module_of_the_app_loads_pandas_before_a_table_is_shown():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=ROOT).strip() == b"set()"
