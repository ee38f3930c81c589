"""Makes raster files, and holds what the reader gives against GDAL's own reading."""
import netCDF4
import numpy as np
from osgeo import gdal, gdal_array, osr
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import support

gdal.UseExceptions()
NORTH_UP = (500000, 30, 0, 4100000, 0, -30)


def heights(rows=23, columns=31, dtype="int16", seed=0):
    return np.random.default_rng(seed).uniform(1, 120, (rows, columns)).astype(dtype)


def can_write(driver):
    """Recent GDAL only reads USGSDEM."""
    abilities = gdal.GetDriverByName(driver).GetMetadata()
    return "DCAP_CREATE" in abilities or "DCAP_CREATECOPY" in abilities


def make(path, values, transform=NORTH_UP, crs="EPSG:32611", driver="GTiff", options=(),
         nodata=None, scale=None, offset=None, unit=None):
    """Writes an array of rows and columns, or of bands, rows and columns."""
    source = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(values))
    if transform:
        source.SetGeoTransform(transform)
    if crs:
        source.SetSpatialRef(reference(crs))
    for number in range(1, source.RasterCount + 1):
        band = source.GetRasterBand(number)
        for setter, value in ((band.SetNoDataValue, nodata), (band.SetScale, scale),
                              (band.SetOffset, offset), (band.SetUnitType, unit)):
            if value is not None:
                setter(value)
    gdal.GetDriverByName(driver).CreateCopy(str(path), source, options=list(options))
    return path


def make_netcdf(path, variables, form="NETCDF4"):
    """`variables` maps each name to its dimensions, its stored values and its attributes."""
    with netCDF4.Dataset(path, "w", format=form) as file:
        for name, (dimensions, values, attributes) in variables.items():
            values, attributes = np.asarray(values), dict(attributes)
            for dimension, length in zip(dimensions.split(), values.shape):
                if dimension not in file.dimensions:
                    file.createDimension(dimension, length)
            variable = file.createVariable(
                name, values.dtype, dimensions.split(), chunksizes=attributes.pop("chunks", None),
                fill_value=attributes.pop("_FillValue", None))
            variable.set_auto_maskandscale(False)
            variable.setncatts(attributes)
            variable[:] = values
    return path


def lon_lat(longitudes, latitudes):
    return {"lon": ("lon", longitudes, {"units": "degrees_east"}),
            "lat": ("lat", latitudes, {"units": "degrees_north"})}


def reference(text):
    crs = osr.SpatialReference()
    crs.SetFromUserInput(text)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


def reader(path, **properties):
    """Of one file, or of a list."""
    names = [str(each) for each in path] if isinstance(path, list) else str(path)
    return simple.TerrainReader(FileName=names, **properties)


def read(path, **properties):
    return support.output_of(reader(path, **properties))


def is_offered(path):
    """Whether the reader tells File > Open that it can read the file."""
    server = simple.servermanager
    proxy = server.CreateProxy("sources", "TerrainReader")
    return server.vtkSMReaderFactory.CanReadFile(str(path), proxy)


def shape_of(grid):
    """Layers, rows and columns."""
    extent = grid.GetExtent()
    return tuple(extent[2 * axis + 1] - extent[2 * axis] + 1 for axis in (2, 1, 0))


def values_of(grid, name=None):
    """By layer, row and column, and then by channel if there are several."""
    points = grid.GetPointData()
    values = vtk_to_numpy(points.GetArray(name) if name else points.GetScalars())
    return values.reshape(shape_of(grid) + values.shape[1:])


def positions_of(grid):
    """By layer, row, column and axis."""
    if grid.IsA("vtkStructuredGrid"):
        return vtk_to_numpy(grid.GetPoints().GetData()).reshape(shape_of(grid) + (3,))
    if grid.IsA("vtkRectilinearGrid"):
        axes = (grid.GetZCoordinates(), grid.GetYCoordinates(), grid.GetXCoordinates())
        return np.stack(np.meshgrid(*map(vtk_to_numpy, axes), indexing="ij")[::-1], axis=-1)
    indices = np.stack(np.indices(shape_of(grid))[::-1], axis=-1) + grid.GetExtent()[::2]
    direction = np.reshape(grid.GetDirectionMatrix().GetData(), (3, 3))
    return (indices * grid.GetSpacing()) @ direction.T + grid.GetOrigin()


def texts(grid, name):
    array = grid.GetFieldData().GetAbstractArray(name)
    return array and [array.GetValue(index) for index in range(array.GetNumberOfValues())]


def unpacked(band):
    values = band.ReadAsArray() * np.float64(band.GetScale() or 1) + (band.GetOffset() or 0)
    return np.where(band.GetMaskBand().ReadAsArray() > 0, values, np.nan)


def cells_under(grid, dataset, tolerance=1e-6):
    """The rows and columns of the cells whose centres are the grid's points."""
    left, xx, xy, top, yx, yy = dataset.GetGeoTransform()
    offsets = positions_of(grid)[0, ..., :2] - (left, top)
    cells = offsets @ np.linalg.inv([[xx, xy], [yx, yy]]).T - 0.5
    nearest = np.rint(cells).astype(int)
    np.testing.assert_allclose(cells, nearest, rtol=0, atol=tolerance)
    assert nearest.min() >= 0
    return nearest[..., 1], nearest[..., 0]


def assert_matches_gdal(grid, path, band=1, layer=0, name=None, tolerance=1e-6):
    """Every cell is there, at its own place, with its own value."""
    dataset = gdal.Open(str(path))
    expected = unpacked(dataset.GetRasterBand(band))
    assert shape_of(grid)[1:] == expected.shape, (shape_of(grid), expected.shape)
    found = values_of(grid, name)[layer]
    np.testing.assert_allclose(found, expected[cells_under(grid, dataset, tolerance)],
                               rtol=np.finfo(np.result_type(found, np.float32)).eps)
