"""The demo script, as ./run demo starts it."""
import os
import subprocess

import numpy as np
from PIL import Image

import support


class Demo(support.Case):
    def demo(self, *arguments):
        program = os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvpython")
        # Without this process's MPI variables, which would make the child a rank of ours.
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith(("OMPI_", "PMIX_", "ORTE_"))}
        return subprocess.run(
            [program, support.ROOT / "Examples/demo.py", "relief map.png", *arguments],
            cwd=self.folder, env=environment, capture_output=True, text=True)

    def test_it_draws_relief_and_prints_the_path(self):
        result = self.demo()
        self.assertEqual((result.returncode, result.stdout.strip()),
                         (0, str(self.folder / "relief map.png")))
        with Image.open(result.stdout.strip()) as picture:
            pixels = np.asarray(picture.convert("RGB"), float)[50:-50, 50:-200]
        self.assertGreater(np.abs(np.diff(pixels[..., 1])).mean(), 1, "there is fine relief")
        self.assertGreater(np.ptp(pixels, axis=2).mean(), 30, "and colour")

    def test_a_missing_file_fails_without_a_picture(self):
        result = self.demo("nowhere.tif")
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("nowhere.tif", result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


support.main()
