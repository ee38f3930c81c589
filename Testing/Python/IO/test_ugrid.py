"""UGRID meshes, from the file to shaded relief, where ParaView has a reader for them."""
import unittest

import hillshade
import netCDF4
import numpy as np
from paraview import simple
from vtkmodules import vtkIONetCDF
from vtkmodules.util.numpy_support import vtk_to_numpy

import support
from pictures import ViewCase, is_background
from rasters import make_netcdf, reference, texts
from shapes import lambert

X, Y = np.array([[0., 2, 2, 0, 1], [0, 0, 2, 2, 1]])
FACES = np.array([[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]], "i4")


class Ugrid(ViewCase):
    def mesh(self, x, y, **variables):
        return make_netcdf(self.folder / "mesh.nc", {
            "mesh": ("", np.int32(0), {
                "cf_role": "mesh_topology", "topology_dimension": np.int32(2),
                "node_coordinates": "x y", "face_node_connectivity": "faces"}),
            "faces": ("face corner", FACES, {"_FillValue": np.int32(-1)}),
            "x": ("node", *x), "y": ("node", *y), **variables})

    def test_the_terrain_is_found_and_lies_on_true_ground(self):
        bed = np.round((X + 2 * Y) * 1000).astype("i2")
        source = simple.OpenDataFile(str(self.mesh(
            (10 + X / 100, {"units": "degrees_east"}),
            (59.99 + Y / 100, {"units": "degrees_north"}),
            time=("time", [5., 7], {}), depth=("time node", [X, Y], {"location": "node"}),
            roughness=("face", [1., 2, -1, 4], {"_FillValue": -1.}),
            level=("node", bed, {"standard_name": "altitude", "units": "ft",
                                 "scale_factor": 0.5}))))
        data = support.output_of(source, 7)
        np.testing.assert_array_equal(support.point_array(data, "depth"), Y)
        np.testing.assert_array_equal(vtk_to_numpy(data.GetCellData().GetArray("roughness")),
                                      [1, 2, np.nan, 4])
        relief = simple.Hillshade(source, GenerateShade=1, Contrast="Natural")
        # At 60 degrees north, a hundredth of a degree is 558 m by 1114 m.
        np.testing.assert_allclose(support.point_array(support.output_of(relief), "shade"),
                                   lambert(500 * 0.3048 / 558, 1000 * 0.3048 / 1114), atol=1e-3)

    def test_a_marker_with_more_digits_than_its_values(self):
        data = support.output_of(simple.OpenDataFile(str(self.mesh(
            (X, {}), (Y, {}), z=("node", np.float32([1, 2, -99.9, 4, 5]), {"missing_value": -99.9})
        ))))
        np.testing.assert_array_equal(support.point_array(data, "z"), [1, 2, np.nan, 4, 5])

    def test_the_crs(self):
        crs = reference("EPSG:28992")
        data = support.output_of(simple.OpenDataFile(str(self.mesh(
            (X, {"units": "m"}), (Y, {"units": "m"}), crs=("", 0, {"crs_wkt": crs.ExportToWkt()}),
            z=("face", [1., 2, 3, 4], {"grid_mapping": "crs"})))))
        self.assertTrue(reference(texts(data, "CRS")[0]).IsSame(crs))

    @unittest.skipUnless(support.SAMPLES.is_dir(), "needs HILLSHADE_SAMPLES")
    def test_samples(self):
        for name, place in (("elevation_nl.nc", "CELLS"), ("ADH_SanDiego.nc", "POINTS")):
            path = support.SAMPLES / "mesh" / name
            display = hillshade.show(path, view=self.view)
            self.assertEqual((display.Representation, display.ColorArrayName[1]),
                             ("Hillshade", "elevation"))
            data = support.output_of(display.Input)
            arrays = data.GetCellData() if place == "CELLS" else data.GetPointData()
            with netCDF4.Dataset(path) as file:
                np.testing.assert_array_equal(vtk_to_numpy(arrays.GetScalars()), file["elevation"])
            self.assertGreater((~is_background(self.picture())).mean(), 0.05)
            support.clear_pipeline()


if hasattr(vtkIONetCDF, "vtkNetCDFUGRIDReader"):
    support.main()
else:
    print("SKIPPED: this ParaView has no UGRID reader")
