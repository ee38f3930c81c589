# ranks: 3
"""Reading and writing on several MPI ranks."""
import numpy as np
from osgeo import gdal
from paraview import simple

import pieces
import support
from rasters import NORTH_UP, heights, lon_lat, make, make_netcdf, reader


class Parallel(support.Case):
    def save(self, source, **properties):
        simple.SaveData(str(self.folder / "out.tif"), source, **properties)
        return gdal.Open(str(self.folder / "out.tif"))

    def test_each_rank_reads_its_share(self):
        source = reader(make(self.folder / "a.tif", heights(90, 120)))
        self.assertLess(support.output_of(source).GetNumberOfPoints(), 0.4 * 90 * 120)
        self.assertEqual(source.GetDataInformation().GetNumberOfCells(), 89 * 119)

    def test_pieces_are_joined(self):
        for shape in ((300, 410), (2, 2), (1, 1)):
            written = self.save(reader(make(self.folder / f"{shape}.tif", heights(*shape))))
            np.testing.assert_array_equal(written.ReadAsArray(), heights(*shape))
            self.assertEqual(written.GetGeoTransform(), NORTH_UP)
            self.assertEqual(written.GetSpatialRef().GetAuthorityCode(None), "32611")

    def test_shading_has_no_seams(self):
        stored = heights(90, 120)
        shaded = simple.Hillshade(reader(make(self.folder / "a.tif", stored)), Contrast="Natural",
                                  GenerateShade=1)
        south, east = np.gradient(stored, 30)
        lambert = (0.5 ** 0.5 + (east + south) / 2) / np.sqrt(1 + east ** 2 + south ** 2)
        np.testing.assert_allclose(self.save(shaded, Array="shade").ReadAsArray(),
                                   np.maximum(lambert, 0), atol=1e-3)
        self.assertEqual(self.save(shaded).ReadAsArray()[3].min(), 255)

    def test_the_pieces_of_a_mesh_join_and_its_z_is_written(self):
        whole = simple.ProgrammableSource(Script=(
            "import numpy, pieces\nif pieces.ranks()[0] == 0:\n"
            "    self.GetOutput().ShallowCopy(pieces.mesh_of(numpy.s_[:, :]))"))
        wanted = self.save(whole, Resample=1).ReadAsArray()
        self.assertAlmostEqual(np.nanmean(wanted), np.nanmean(pieces.Z[60:120, 100:200]), delta=0.1)
        source = pieces.source(pieces.uneven_mesh, "vtkPolyData")
        np.testing.assert_allclose(self.save(source, Resample=1).ReadAsArray(), wanted)

    def test_rectilinear_pieces(self):
        cube = np.stack([heights(20, 30, seed=seed) for seed in range(3)])
        path = make_netcdf(self.folder / "a.nc", {
            **lon_lat(np.arange(30.0), np.arange(20.0)), "depth": ("depth", [0.0, 1, 9], {}),
            "v": ("depth lat lon", cube, {})})
        written = self.save(simple.ExtractSubset(reader(path), VOI=[0, 29, 0, 19, 1, 1]))
        np.testing.assert_array_equal(written.ReadAsArray(), cube[1, ::-1])
        self.assertEqual(written.GetGeoTransform(), (-0.5, 1, 0, 19.5, 0, -1))


support.main()
