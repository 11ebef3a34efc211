"""The solvers, pictures, widgets and exercises behind the Keys and Lights course."""

import sys

from teachkit._moved import OldPaths

sys.meta_path.append(OldPaths())
