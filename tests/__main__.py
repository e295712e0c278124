"""`uv run tests`: installs the tools that the tests need, which a host does not, and runs pytest."""

import os
import sys

os.execvp("uv", ["uv", "run", "--dev", "pytest", *sys.argv[1:]])
