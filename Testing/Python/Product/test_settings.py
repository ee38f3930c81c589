"""The plugin leaves the user's settings file as it was. These runs use a real settings folder."""
import json
import os
import pathlib
import subprocess

import paraview

import support

MINE = {"Name": "Mine", "ColorSpace": "RGB", "RGBPoints": [0, 1, 0, 0, 1, 0, 0, 1]}
# Release 0.2.0 stored its presets among the user's.
STALE = {"Name": "Hillshade Grey", "ColorSpace": "RGB", "RGBPoints": [0, 1, 0, 1, 1, 1, 0, 1]}
CHECK = """
from paraview.simple import *
assert Sphere().Radius == 7
colors = GetColorTransferFunction("any")
colors.ApplyPreset("Mine", False)
assert list(colors.RGBPoints) == [0, 1, 0, 0, 1, 0, 0, 1]
{load}
colors.ApplyPreset("Hillshade Grey", False)
assert list(colors.RGBPoints)[-3:] == [1, 1, 1]
open({done!r}, "w").close()
"""


class Settings(support.Case):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "ParaView/ParaView-UserSettings.json"
        self.file.parent.mkdir()
        self.saved = json.dumps({
            "sources": {"SphereSource": {"Radius": 7.0}},
            "TransferFunctionPresets": {"CustomPresets": json.dumps([MINE, STALE])}})
        self.file.write_text(self.saved)

    def start(self, *program, load="", **variables):
        done, script = self.folder / "done", self.folder / "script.py"
        done.unlink(missing_ok=True)
        script.write_text(CHECK.format(load=load, done=str(done)))
        *launcher, name = program
        command = [*launcher, os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], name)]
        if name == "paraview":
            (self.folder / "events.xml").write_text("<pqevents/>")
            command += [f"--script={script}", f"--test-script={self.folder}/events.xml", "--exit"]
        else:
            command.append(script)
        subprocess.run(command, check=True, timeout=300,
                       env={**support.outside_mpi(), "XDG_CONFIG_HOME": str(self.folder),
                            **variables})
        self.assertTrue(done.exists())

    def expect_unchanged(self):
        """ParaView 6 lays the file out anew by itself."""
        self.assertEqual(json.loads(self.file.read_text()), json.loads(self.saved))

    def test_scripts_leave_the_file_untouched(self):
        launcher = [support.ROOT / "tools/ranks", "2"] if support.HAS_MPI else []
        for program in (["pvpython"], [*launcher, "pvbatch"]):
            self.start(*program)
            self.expect_unchanged()

    def test_loading_the_plugin_later(self):
        plugin = pathlib.Path(os.environ["PV_PLUGIN_PATH"]) / "Hillshade.so"
        self.start("pvpython", load=f"LoadPlugin({str(plugin)!r})", PV_PLUGIN_PATH="")
        self.expect_unchanged()

    def test_saving_a_preset_does_not_save_the_plugins(self):
        (self.folder / "new.json").write_text(json.dumps([{**MINE, "Name": "New"}]))
        self.start("pvpython", load=f"ImportPresets({str(self.folder / 'new.json')!r})")
        saved = json.loads(self.file.read_text())
        presets = json.loads(saved["TransferFunctionPresets"]["CustomPresets"])
        self.assertEqual([preset["Name"] for preset in presets], ["Mine", "Hillshade Grey", "New"])
        self.assertEqual(saved["sources"], json.loads(self.saved)["sources"])

    def test_the_window_keeps_the_settings(self):
        # The welcome dialog would open after a second, and wait for a click.
        for version in (paraview.__version_full__, ""):  # ParaView 6 leaves it out
            (self.file.parent / f"ParaView{version}.ini").write_text(
                "[General]\nGeneralSettings.ShowWelcomeDialog=false\n")
        self.start("paraview")
        saved = json.loads(self.file.read_text())
        for group, values in json.loads(self.saved).items():
            self.assertLessEqual(values.items(), saved[group].items())


support.main()
