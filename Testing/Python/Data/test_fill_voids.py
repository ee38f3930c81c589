# ranks: 1 3
"""FillVoids against GDAL's routine on the whole grid."""
import os

import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes

import pieces
import shapes
import support
from rasters import NORTH_UP, lon_lat, make, make_netcdf, reader
from shapes import hills, image

os.environ["HILLSHADE_STREAM_NODES"] = "30000"


def holed(seed, rows=90, columns=140):
    random = np.random.default_rng(seed)
    z = (30 * hills(columns, rows, seed) + 900).astype("f")
    for _ in range(40):
        j, i, height, width = random.integers((0, 0, 1, 1), (rows, columns, 14, 14))
        z[j:j + height, i:i + width] = np.nan
    z[random.random(z.shape) < 0.03] = np.nan
    return z


def small_holes(z, size):
    """By a slow flood fill."""
    left, found = set(zip(*np.nonzero(np.isnan(z)))), np.zeros(z.shape, bool)
    while left:
        hole = [left.pop()]
        for j, i in hole:
            near = left & {(j + b, i + a) for a in (-1, 0, 1) for b in (-1, 0, 1)}
            left -= near
            hole += near
        low, high = np.min(hole, 0), np.max(hole, 0)
        if (high - low).max() < size and low.min() > 0 and (high + 1 < z.shape).all():
            found[tuple(np.transpose(hole))] = True
    return found


def by_gdal(z, size, smoothing=0):
    """Row 0 is north."""
    raster = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(np.nan_to_num(z)))
    known = gdal_array.OpenArray(np.isfinite(z).astype("u1"))
    gdal.FillNodata(raster.GetRasterBand(1), known.GetRasterBand(1), 0, smoothing,
                    ["TEMP_FILE_DRIVER=MEM"])
    return np.where(small_holes(z, size), raster.ReadAsArray(), z)


class FillVoids(support.Case):
    def saved(self, source, **properties):
        simple.SaveData(str(self.folder / "out.tif"), source, **properties)
        return gdal.Open(str(self.folder / "out.tif"))

    def test_random_holes(self):
        for seed, size, smoothing in ((0, 1, 0), (1, 8, 0), (2, 13, 3), (3, 10 ** 9, 0), (4, 0, 0)):
            z = holed(seed)
            dem = reader(make(self.folder / f"{seed}.tif", z, unit="ft"))
            filled = simple.FillVoids(dem, MaxSize=size, Smoothing=smoothing)
            written = self.saved(filled)
            np.testing.assert_array_equal(written.ReadAsArray(), by_gdal(z, size, smoothing))
            self.assertEqual((written.GetGeoTransform(), written.GetRasterBand(1).GetUnitType(),
                              written.GetSpatialRef().GetAuthorityCode(None)),
                             (NORTH_UP, "ft", "32611"))
            np.testing.assert_array_equal(self.saved(filled, Array="filled").ReadAsArray(),
                                          small_holes(z, size))

    def test_in_strips_and_before_shading(self):
        z = holed(5, 600, 60)
        dem = make(self.folder / "a.tif", z)
        shaded = self.saved(simple.Hillshade(simple.FillVoids(reader(dem), MaxSize=20)))
        picture = shaded.ReadAsArray()
        support.clear_pipeline()
        whole = reader(make(self.folder / "b.tif", by_gdal(z, 20)))
        np.testing.assert_array_equal(picture, self.saved(simple.Hillshade(whole)).ReadAsArray())

    def test_holes_across_the_join_of_two_tiles(self):
        z = holed(6)
        south = (*NORTH_UP[:3], NORTH_UP[3] - 30 * 40, *NORTH_UP[4:])
        group = simple.GroupDatasets(Input=[reader(make(self.folder / "a.tif", z[:40])),
                                            reader(make(self.folder / "b.tif", z[40:], south))])
        np.testing.assert_array_equal(self.saved(simple.FillVoids(group)).ReadAsArray(),
                                      by_gdal(z, 100))

    def test_a_hole_on_the_date_line(self):
        z = (hills(90, 30) + 50).astype("f")
        z[10:14, 40:47] = np.nan
        dem = reader(make(self.folder / "a.tif", np.roll(z, -43, 1), (-180, 4, 0, 60, 0, -4),
                          "EPSG:4326"))
        np.testing.assert_array_equal(self.saved(simple.FillVoids(dem)).ReadAsArray(),
                                      np.roll(by_gdal(z, 100), -43, 1))

    def test_each_time_step(self):
        steps = np.stack([holed(seed, 40, 50) for seed in (7, 8)])
        source = reader(make_netcdf(self.folder / "a.nc", {
            **lon_lat(np.arange(50.), -np.arange(40.)), "time": ("time", [0., 1], {}),
            "z": ("time lat lon", steps, {})}))
        simple.SaveData(str(self.folder / "z.tif"), simple.FillVoids(source), WriteTimeSteps=1)
        for number, z in enumerate(steps):
            np.testing.assert_array_equal(
                gdal_array.LoadFile(str(self.folder / f"z_000{number}.tif")), by_gdal(z, 100))

    def test_a_curvilinear_grid(self):
        z = holed(9, 40, 50)
        i, j = np.meshgrid(np.arange(50.), np.arange(40.))
        source = reader(make_netcdf(self.folder / "a.nc", {
            "lon": ("j i", (i + j / 100) / 9, {"units": "degrees_east"}),
            "lat": ("j i", (j + i / 100) / 9, {"units": "degrees_north"}),
            "z": ("j i", z[::-1], {"coordinates": "lon lat"})}))
        for found in pieces.joined(simple.FillVoids(source), "z"):
            np.testing.assert_array_equal(found.reshape(z.shape)[::-1], by_gdal(z, 100))

    def test_markers_hidden_points_and_other_arrays(self):
        z = np.full((5, 7), 2 ** 24 + 1, "i4")
        z[2, 2] = 5
        data = image(z)
        shapes.add(data.GetPointData(), "age", np.arange(35.))
        data.AllocatePointGhostArray().SetValue(18, vtkDataSetAttributes.HIDDENPOINT)
        source = simple.XMLImageDataReader(
            FileName=[support.write_vti(data, self.folder / "a.vti")])
        filled = simple.FillVoids(source, NoDataValue=[5])
        wanted = np.full((5, 7), 2 ** 24 + 1.)
        wanted[2, [2, 4]] = 2 ** 24
        np.testing.assert_array_equal(self.saved(filled).ReadAsArray(), wanted)
        np.testing.assert_array_equal(self.saved(filled, Array="age").ReadAsArray()[::-1].ravel(),
                                      np.arange(35.))

    def test_paraviews_gdal_reader(self):
        z = holed(10)
        dem = make(self.folder / "a.tif", np.nan_to_num(z, nan=-1), nodata=-1)
        written = self.saved(simple.FillVoids(simple.GDALRasterReader(FileName=[str(dem)])))
        np.testing.assert_array_equal(written.ReadAsArray(), by_gdal(z, 100))

    def test_what_cannot_be_filled(self):
        for cause, source, size in (
                ("needs a horizontal grid", simple.Elevation(simple.Sphere()), 5),
                ("negative", reader(make(self.folder / "a.tif", holed(0))), -1)):
            with self.subTest(cause), self.assertReports(cause):
                simple.FillVoids(source, MaxSize=size).UpdatePipeline()


support.main()
