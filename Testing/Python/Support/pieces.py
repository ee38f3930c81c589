"""Sources that give each rank a piece, and a way to collect what the ranks hold."""
import pathlib
import pickle
import tempfile

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkCompositeDataSet, vtkMultiBlockDataSet
from vtkmodules.vtkParallelCore import vtkMultiProcessController

from rasters import positions_of
from shapes import add, curvilinear, hills, image, lattice, triangles

ROWS, COLUMNS = 210, 300
EXTENT = (0, COLUMNS - 1, 0, ROWS - 1, 0, 0)
# Gentle in the west and rough in the east, so that no piece has the statistics of the whole.
Z = (hills(COLUMNS, ROWS) * np.linspace(0.05, 1, COLUMNS) + 50).astype("f")
Z[100:110, 140:160] = np.nan
Z[90:93, 10:13] += 150  # its shadow crosses every piece


def ranks():
    controller = vtkMultiProcessController.GetGlobalController()
    return controller.GetLocalProcessId(), controller.GetNumberOfProcesses()


def uneven_columns(width):
    """This rank's first and last column, or None: the first of three or more ranks has none."""
    rank, count = ranks()
    cuts = {1: [], 2: [0.9], 3: [0, 0.31], 4: [0, 0.01, 0.6]}[count]
    first, last = (round(cut * (width - 1)) for cut in ([0] + cuts + [1])[rank:rank + 2])
    return (first, last) if first < last else None


def uneven_image(output):
    if columns := uneven_columns(COLUMNS):
        output.ShallowCopy(image(Z[:, columns[0]:columns[1] + 1]))
        output.SetExtent(*columns, 0, ROWS - 1, 0, 0)
    else:
        output.Initialize()


def uneven_globe(output):
    """A curvilinear grid around the Earth, whose last column is beside its first."""
    if columns := uneven_columns(COLUMNS):
        part = np.s_[::5, columns[0]:columns[1] + 1]
        x, y = lattice(COLUMNS, ROWS)
        east, north = np.radians(x * 360 / COLUMNS)[part], np.radians(y / 2 - 50)[part]
        output.ShallowCopy(curvilinear(np.cos(east) * np.cos(north), np.sin(east) * np.cos(north),
                                       np.sin(north)))
        output.SetExtent(*columns, 0, len(east) - 1, 0, 0)
        add(output.GetPointData(), "z", 1e4 * Z[part], active=True)
    else:
        output.Initialize()


def mesh_of(part, on_cells=False):
    x, y = (axis[part] for axis in lattice(100, 60))
    x, y = x + 0.3 * np.sin(x * y), y + 0.3 * np.cos(x + y)
    if not on_cells:
        return triangles(x, y, Z[60:120, 100:200][part].astype(float))
    mesh = triangles(x, y, 0 * x)
    add(mesh.GetCellData(), "z", np.repeat(Z[:60, 200:][part][:-1, :-1], 2), active=True)
    return mesh


def uneven_mesh(output, on_cells=False):
    if columns := uneven_columns(100):
        output.ShallowCopy(mesh_of(np.s_[:, columns[0]:columns[1] + 1], on_cells))


def uneven_cells(output):
    uneven_mesh(output, True)


def deal(blocks, output):
    rank, count = ranks()
    dealt = vtkMultiBlockDataSet()
    for number, block in enumerate(blocks):
        dealt.SetBlock(number, block if number % count == rank else None)
    output.ShallowCopy(dealt)


def image_blocks(output):
    deal([image(Z[south:north, west:east], origin=(west, south))
          for south, north in ((0, 106), (105, ROWS))
          for west, east in ((0, 41), (40, 151), (150, COLUMNS))], output)


def mesh_blocks(output):
    deal([mesh_of(np.s_[south:north, west:east]) for south, north in ((0, 45), (44, 60))
          for west, east in ((0, 51), (50, 100))], output)


QUARTERS = [np.s_[south:north, west:east] for south, north in ((0, 20), (20, 40))
            for west, east in ((0, 21), (21, 40))]


def abutting_images(output):
    deal([image(Z[cut], origin=(cut[1].start, cut[0].start)) for cut in QUARTERS], output)


def abutting_curvilinear(output):
    x, y = lattice(40, 40)
    deal([curvilinear((x + np.sin(y / 5))[cut], y[cut], Z[cut]) for cut in QUARTERS], output)


def is_last_rank():
    return ranks()[0] == ranks()[1] - 1


def lacks_heights_on_the_last_rank(output):
    uneven_image(output)
    if is_last_rank():
        output.GetPointData().RemoveArray("z")


def empty_on_the_last_rank(output):
    uneven_image(output)
    if is_last_rank():
        output.Initialize()


def quad_on_the_last_rank_at_time_1(source):
    output, request = source.GetOutputDataObject(0), source.GetOutputInformation(0)
    output.ShallowCopy(triangles(*lattice(), lattice()[0] / 9 + ranks()[0]))
    if is_last_rank() and request.Get(source.GetExecutive().UPDATE_TIME_STEP()) == 1:
        output.GetPolys().InsertNextCell(4, [0, 1, 6, 5])


def source(fill, kind, extent=None):
    information = "info = self.GetOutputInformation(0)\n" \
        "info.Set(self.CAN_HANDLE_PIECE_REQUEST(), 1)\n"
    if extent:
        information += f"info.Set(self.GetExecutive().WHOLE_EXTENT(), *({extent}))"
    return simple.ProgrammableSource(
        OutputDataSetType=kind, ScriptRequestInformation=information,
        Script=f"import pieces\npieces.{fill.__name__}(self.GetOutputDataObject(0))")


def dump(data, array, folder):
    found = []
    blocks = [data]
    if isinstance(data, vtkCompositeDataSet):
        blocks = [data.GetBlock(number) for number in range(data.GetNumberOfBlocks())]
    for block in blocks:
        if block is None or block.GetNumberOfPoints() == 0:
            continue
        points = vtk_to_numpy(block.GetPoints().GetData()) if block.IsA("vtkPointSet") \
            else positions_of(block).reshape(-1, 3)
        ghosts = block.GetPointData().GetArray("vtkGhostType")
        owned = vtk_to_numpy(ghosts) & 1 == 0 if ghosts else np.ones(len(points), bool)
        found.append((points[owned], vtk_to_numpy(block.GetPointData().GetArray(array))[owned]))
    pathlib.Path(folder, str(ranks()[0])).write_bytes(pickle.dumps(found))


def held(producer, array):
    """The positions and values in each piece."""
    with tempfile.TemporaryDirectory() as folder:
        spy = simple.ProgrammableFilter(producer, Script=(
            f"import pieces\npieces.dump(self.GetInputDataObject(0, 0), {array!r}, {folder!r})"))
        spy.UpdatePipeline()
        simple.Delete(spy)
        return [piece for file in sorted(pathlib.Path(folder).iterdir())
                for piece in pickle.loads(file.read_bytes())]


def largest_share(producer, array):
    return max(len(values) for _, values in held(producer, array))


def joined(producer, array):
    """The values in the order of their positions: the least and the most that any piece has."""
    points, values = map(np.concatenate, zip(*held(producer, array)))
    points = np.nan_to_num(points).round(9)
    order = np.lexsort(points.T)
    starts = np.flatnonzero(np.diff(points[order], axis=0, prepend=np.inf).any(1))
    return np.stack([join.reduceat(values[order], starts) for join in (np.minimum, np.maximum)])
