"""What dvc.yaml runs: `python pipeline/stage.py STAGE [KEY ...]`.

Python puts this folder first on its path, so a stage runs the very code that DVC hashes, also in
the temporary copies that `dvc exp run` makes.
"""

import sys

from heedful.stages.launch import launch

launch(*sys.argv[1:])
