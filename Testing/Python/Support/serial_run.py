"""Runs a test file a second time in one process, as the reference for several ranks."""
import functools
import os
import pathlib
import pickle
import subprocess
import sys
import tempfile

import numpy as np

import support

RECORD = os.environ.get("HILLSHADE_RECORD")
recorded = {}


@functools.cache
def reference():
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run(
            [os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvpython"), "--disable-registry",
             *sys.argv], env={**support.outside_mpi(), "HILLSHADE_RECORD": f"{folder}/results"},
            capture_output=True, text=True)
        assert os.path.exists(f"{folder}/results"), run.stderr
        return pickle.loads(pathlib.Path(folder, "results").read_bytes())


class Compared(support.Case):
    def serial(self, result, *key):
        """What the same call was given in the serial run."""
        if RECORD:
            return recorded.setdefault((self.id(), *key), result)
        return reference()[(self.id(), *key)]

    def assertSerial(self, result, *key):
        np.testing.assert_array_equal(result, self.serial(result, *key), str(key))


def main():
    try:
        support.main()
    finally:
        if RECORD:
            pathlib.Path(RECORD).write_bytes(pickle.dumps(recorded))
