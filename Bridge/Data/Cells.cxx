#include "Bridge/Data/Cells.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Versions.h"

#include <vtkCellArray.h>
#include <vtkCellType.h>
#include <vtkDataSetAttributes.h>
#include <vtkGenericCell.h>
#include <vtkIdList.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <bitset>

namespace hillshade {
namespace {

void ForEachLatticeCell(const Box& nodes, const CellVisitor& visit) {
  std::vector<Index> corners = {0};
  Index stride = 1;
  for (int axis = 0; axis < 3; stride *= nodes[axis++].Size()) {
    for (std::size_t k = 0, known = corners.size(); k < known && nodes[axis].Size() > 1; ++k) {
      corners.push_back(corners[k] + stride);
    }
  }
  const Box cells = nodes.Cells();
  std::vector<Index> points(corners.size());
  Index cell = 0;
  for (Index k = cells.layers.begin; k < cells.layers.end; ++k) {
    for (Index j = cells.rows.begin; j < cells.rows.end; ++j) {
      Index first = nodes.At(cells.columns.begin, j, k);
      for (Index i = cells.columns.begin; i < cells.columns.end; ++i, ++first) {
        std::transform(corners.begin(), corners.end(), points.begin(),
                       [&](Index corner) { return first + corner; });
        visit(cell++, points.size() == 8 ? VTK_VOXEL : VTK_PIXEL, points.data(),
              static_cast<Index>(points.size()));
      }
    }
  }
}

/// Null unless the array holds plain values of that type.
template <class Value>
const Value* PlainValues(vtkDataArray* array) {
  auto* plain = vtkAOSDataArrayTemplate<Value>::FastDownCast(array);
  return plain ? plain->GetPointer(0) : nullptr;
}

/// `types` may be null, and then all the cells are of `commonType`. Returns the next cell's id.
Index ForEachListedCell(vtkCellArray* cells, Index cell, const unsigned char* types, int commonType,
                        const CellVisitor& visit) {
  const Index count = cells ? cells->GetNumberOfCells() : 0;
  std::vector<Index> points;
  const auto visitCell = [&](Index k, const auto* begin, const auto* end) {
    points.assign(begin, end);
    visit(cell + k, types ? types[k] : commonType, points.data(), end - begin);
  };
  const auto walkAs = [&](auto id) {
    const auto* offsets = PlainValues<decltype(id)>(cells->GetOffsetsArray());
    const auto* connectivity = PlainValues<decltype(id)>(cells->GetConnectivityArray());
    if (!offsets || !connectivity) {
      return false;
    }
    for (Index k = 0; k < count; ++k) {
      visitCell(k, connectivity + offsets[k], connectivity + offsets[k + 1]);
    }
    return true;
  };
  if (count > 0 && !walkAs(vtkTypeInt64()) && !walkAs(vtkTypeInt32())) {
    // ParaView 6.1 stores no offsets for cells of one size.
    const vtkNew<vtkIdList> ids;
    for (Index k = 0; k < count; ++k) {
      cells->GetCellAtId(k, ids);
      visitCell(k, ids->begin(), ids->end());
    }
  }
  return cell + count;
}

void ForEachUnstructuredCell(vtkUnstructuredGrid* grid, const CellVisitor& visit) {
  if (const auto* types = PlainValues<unsigned char>(CellTypesOf(grid))) {
    ForEachListedCell(grid->GetCells(), 0, types, 0, visit);
    return;
  }
  // ParaView 6.1 may compute the types instead of storing them.
  ForEachListedCell(grid->GetCells(), 0, nullptr, 0,
                    [&](Index cell, int, const Index* points, Index count) {
                      visit(cell, grid->GetCellType(cell), points, count);
                    });
}

const std::uint8_t* FlagsIfAny(vtkUnsignedCharArray* ghosts, std::uint8_t bit) {
  if (!ghosts) {
    return nullptr;
  }
  const std::uint8_t* flags = ghosts->GetPointer(0);
  std::uint8_t all = 0;
  for (Index id = 0, count = ghosts->GetNumberOfValues(); id < count; ++id) {
    all |= flags[id];
  }
  return (all & bit) != 0 ? flags : nullptr;
}

} // namespace

void ForEachCell(vtkDataSet* data, const CellVisitor& visit) {
  if (const auto nodes = BoxOf(data)) {
    ForEachLatticeCell(*nodes, visit);
  } else if (auto* polygons = vtkPolyData::SafeDownCast(data)) {
    Index cell = ForEachListedCell(polygons->GetVerts(), 0, nullptr, VTK_POLY_VERTEX, visit);
    cell = ForEachListedCell(polygons->GetLines(), cell, nullptr, VTK_POLY_LINE, visit);
    cell = ForEachListedCell(polygons->GetPolys(), cell, nullptr, VTK_POLYGON, visit);
    ForEachListedCell(polygons->GetStrips(), cell, nullptr, VTK_TRIANGLE_STRIP, visit);
  } else if (auto* cells = vtkUnstructuredGrid::SafeDownCast(data)) {
    if (cells->GetNumberOfCells() > 0) {
      ForEachUnstructuredCell(cells, visit);
    }
  } else if (data->GetNumberOfCells() > 0) {
    throw Error(std::string("A ") + data->GetClassName() +
                " cannot be shaded. Apply Extract Surface first.");
  }
}

void ForEachFace(vtkDataSet* data, const std::function<void(Index, const Index*, Index)>& visit) {
  vtkNew<vtkGenericCell> curved;
  vtkNew<vtkIdList> triangles;
  vtkNew<vtkPoints> unused;
  ForEachCell(data, [&](Index cell, int type, const Index* points, Index count) {
    if (type == VTK_TRIANGLE || type == VTK_QUAD || type == VTK_POLYGON) {
      visit(cell, points, count);
    } else if (type == VTK_PIXEL && count == 4) {
      const Index around[] = {points[0], points[1], points[3], points[2]};
      visit(cell, around, 4);
    } else if (type == VTK_TRIANGLE_STRIP) {
      for (Index first = 0; first + 2 < count; ++first) {
        visit(cell, points + first, 3);
      }
    } else if (type > VTK_QUAD && CellTypes::GetDimension(type) == 2) {
      data->GetCell(cell, curved);
      curved->Triangulate(0, triangles, unused);
      for (vtkIdType first = 0; first + 2 < triangles->GetNumberOfIds(); first += 3) {
        const Index corners[] = {triangles->GetId(first), triangles->GetId(first + 1),
                                 triangles->GetId(first + 2)};
        visit(cell, corners, 3);
      }
    }
  });
}

int DimensionOfCells(vtkDataSet* data) {
  if (auto* polygons = vtkPolyData::SafeDownCast(data)) {
    return polygons->GetNumberOfPolys() + polygons->GetNumberOfStrips() > 0 ? 2 : 0;
  }
  std::bitset<256> types;
  auto* grid = vtkUnstructuredGrid::SafeDownCast(data);
  if (const auto* listed = grid ? PlainValues<unsigned char>(CellTypesOf(grid)) : nullptr) {
    // Nearly all cells are of the type of the one before.
    for (Index cell = 0, count = grid->GetNumberOfCells(); cell < count; ++cell) {
      if (cell == 0 || listed[cell] != listed[cell - 1]) {
        types.set(listed[cell]);
      }
    }
  } else {
    ForEachCell(data, [&](Index, int type, const Index*, Index) { types.set(type); });
  }
  int dimension = 0;
  for (std::size_t type = 0; type < types.size(); ++type) {
    dimension = std::max(dimension, types[type] ? CellTypes::GetDimension(type) : 0);
  }
  return dimension;
}

vtkSmartPointer<vtkDataArray> Average(vtkDataSet* data, const Field& field, bool toPoints) {
  const Index size = toPoints ? data->GetNumberOfPoints() : data->GetNumberOfCells();
  const bool colors = field.HoldsColors();
  auto means =
      NewArray("", colors ? VTK_UNSIGNED_CHAR : VTK_DOUBLE, colors ? field.components : 1, size);
  void* memory = means->GetVoidPointer(0);
  Field channel = field;
  for (int component = 0; component < means->GetNumberOfComponents(); ++component) {
    channel.component = colors ? component : field.component;
    std::vector<double> sums(size);
    std::vector<int> counts(size);
    ForEachCell(data, [&](Index cell, int, const Index* points, Index count) {
      for (Index k = 0; k < count; ++k) {
        const double value = channel.At(toPoints ? cell : points[k]);
        if (!std::isnan(value)) {
          sums[toPoints ? points[k] : cell] += value;
          ++counts[toPoints ? points[k] : cell];
        }
      }
    });
    for (Index id = 0; id < size; ++id) {
      if (colors) {
        static_cast<std::uint8_t*>(memory)[id * field.components + component] =
            static_cast<std::uint8_t>(std::lround(sums[id] / std::max(1, counts[id])));
      } else {
        static_cast<double*>(memory)[id] = counts[id] > 0 ? sums[id] / counts[id] : Missing;
      }
    }
  }
  return means;
}

vtkSmartPointer<vtkDataArray> HiddenPoints(vtkDataSet* data) {
  constexpr auto hiddenPoint = vtkDataSetAttributes::HIDDENPOINT;
  const auto* pointFlags = FlagsIfAny(data->GetPointGhostArray(), hiddenPoint);
  const auto* cellFlags = FlagsIfAny(data->GetCellGhostArray(), UnseenCell);
  if (!cellFlags) {
    return pointFlags ? data->GetPointGhostArray() : nullptr;
  }
  const Index size = data->GetNumberOfPoints();
  auto array = NewArray("", VTK_UNSIGNED_CHAR, 1, size);
  auto* flags = static_cast<std::uint8_t*>(array->GetVoidPointer(0));
  std::fill_n(flags, size, hiddenPoint);
  ForEachCell(data, [&](Index cell, int, const Index* points, Index count) {
    for (Index k = 0; k < count && (cellFlags[cell] & UnseenCell) == 0; ++k) {
      flags[points[k]] = pointFlags ? pointFlags[points[k]] : 0;
    }
  });
  return array;
}

std::vector<vtkMTimeType> GeometryTimes(vtkDataSet* data) {
  std::vector<vtkObject*> parts = {data->GetPointGhostArray(), data->GetCellGhostArray()};
  if (auto* polygons = vtkPolyData::SafeDownCast(data)) {
    parts.insert(parts.end(), {polygons->GetPoints(), polygons->GetVerts(), polygons->GetLines(),
                               polygons->GetPolys(), polygons->GetStrips()});
  } else if (auto* cells = vtkUnstructuredGrid::SafeDownCast(data)) {
    parts.insert(parts.end(), {cells->GetPoints(), cells->GetCells()});
  } else {
    parts.push_back(data);
  }
  // No two objects share a modification time.
  std::vector<vtkMTimeType> times(parts.size());
  std::transform(parts.begin(), parts.end(), times.begin(),
                 [](vtkObject* part) { return part ? part->GetMTime() : 0; });
  return times;
}

} // namespace hillshade
