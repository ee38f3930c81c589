#include "Bridge/Placing/Profile.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"
#include "Bridge/Data/Lattice.h"
#include "Bridge/Data/MapAxes.h"
#include "Bridge/Pipeline/CurvedLayer.h"
#include "Bridge/Placing/PlacedCells.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Placing/ProfileLine.h"

#include <cpl_string.h>
#include <vtkPointData.h>

namespace hillshade {
namespace {

ProfileLine LineOver(const TerrainMap& map, const Point2& from, const Point2& to, Index most) {
  ProfileLine line = LineBetween(map.ground, from, to, map.window.cell, most);
  for (Point2& place : line.places) {
    place[0] += map.window.ShiftFor(place[0]);
  }
  return line;
}

Error MissError(const TerrainMap& map, const Point2& from, const Point2& to) {
  const std::string line =
      CPLSPrintf("The line from (%.8g, %.8g) to (%.8g, %.8g)", from[0], from[1], to[0], to[1]);
  return Error(line + " meets no data. The input covers " + DescribeExtent(map.window.extent) +
               ".");
}

/// Whether a step of the line stays on one side of the map's edge.
bool IsUnbroken(const TerrainMap& map, const ProfileLine& line, Index step) {
  return map.window.turn == 0 ||
         std::abs(line.places[step][0] - line.places[step - 1][0]) < map.window.turn / 2;
}

void AddValues(vtkPolyData* output, const std::string& name, const std::vector<double>& values,
               double factor = 1) {
  const auto array = NewArray(name.c_str(), VTK_DOUBLE, 1, static_cast<Index>(values.size()));
  std::transform(values.begin(), values.end(), static_cast<double*>(array->GetVoidPointer(0)),
                 [factor](double value) { return value * factor; });
  output->GetPointData()->AddArray(array);
}

/// The line's places, once for each row of `z`, and their distances.
void AddPoints(vtkPolyData* output, const ProfileLine& line, const std::vector<double>& z) {
  const auto array = NewArray("Points", VTK_DOUBLE, 3, static_cast<Index>(z.size()));
  auto* points = static_cast<Point3*>(array->GetVoidPointer(0));
  std::vector<double> distances;
  for (std::size_t index = 0; index < z.size(); ++index) {
    const Point2& place = line.places[index % line.places.size()];
    points[index] = {place[0], place[1], std::isnan(z[index]) ? 0 : z[index]};
    distances.push_back(line.distances[index % line.places.size()]);
  }
  const vtkNew<vtkPoints> placed;
  placed->SetData(array);
  output->SetPoints(placed);
  AddValues(output, names::Distance, distances);
  AddValues(output, names::DistanceInKm, distances, 1e-3);
}

/// Where a line runs through the columns of this rank's piece of a cube.
class Curtain {
public:
  Curtain(vtkDataSet* piece, const Box& whole, const TerrainMap& map, const ProfileLine& line)
      : nodes(piece), layers(whole.layers), count(static_cast<Index>(line.places.size())) {
    box = piece ? BoxOf(piece).value_or(Box()) : Box();
    GridOrientation orientation;
    Layout layout;
    if (box.Empty()) {
      return;
    }
    hidden = HiddenPoints(piece);
    if (auto grid =
            LatticeOf(piece, Slice{2, static_cast<int>(box.layers.begin)}, orientation, layout)) {
      for (const auto& [x, y] : line.places) {
        const Point2 along = grid->AlongAxes({x - grid->origin[0], y - grid->origin[1]});
        spans.push_back({SpanAt(grid->columns, along[0]), SpanAt(grid->rows, along[1])});
      }
    } else {
      LocateOnMesh(map, line);
    }
  }

  /// An array of the piece, which is missing at blanked nodes.
  Field ValuesOf(vtkDataArray* array) const {
    Field field = FieldOf(array);
    field.flags = hidden ? static_cast<const std::uint8_t*>(hidden->GetVoidPointer(0)) : nullptr;
    field.hiddenBits = vtkDataSetAttributes::HIDDENPOINT;
    return field;
  }

  /// Layer by layer, from all ranks.
  template <class ValueAt>
  std::vector<double> Sample(const ValueAt& valueAt) const {
    std::vector<double> values(layers.Size() * count, Missing);
    for (Index layer = box.layers.begin; !spans.empty() && layer < box.layers.end; ++layer) {
      for (Index place = 0; place < count; ++place) {
        values[(layer - layers.begin) * count + place] =
            Bilinear(spans[place][0], spans[place][1], [&](Index i, Index j) {
              return valueAt(box.At(box.columns.begin + i, box.rows.begin + j, layer));
            });
      }
    }
    const std::vector<double> all = GatherRecords(values, GatherFromRanks);
    for (std::size_t index = 0; index < all.size(); ++index) {
      values[index % values.size()] = std::fmax(values[index % values.size()], all[index]);
    }
    return values;
  }

  std::vector<double> SampleZ() const {
    Field z = nodes && nodes->IsA("vtkPointSet") ? FieldOf(PointsOf(nodes)) : Field();
    z.component = 2;
    std::vector<double> levels;
    for (Index layer = box.layers.begin; !z && !box.Empty() && layer < box.layers.end; ++layer) {
      levels.push_back(nodes->GetPoint(box.At(box.columns.begin, box.rows.begin, layer))[2]);
    }
    const Index perLayer = box.columns.Size() * box.rows.Size();
    return Sample([&](Index node) { return z ? z.At(node) : levels[node / perLayer]; });
  }

private:
  /// The nodes' columns and rows are interpolated as if they were heights.
  void LocateOnMesh(const TerrainMap& map, const ProfileLine& line) {
    const Index columns = box.columns.Size();
    Mesh top;
    top.points = ValuesOf(PointsOf(nodes));
    MapMesh mesh = {std::vector<Point3>(columns * box.rows.Size()), {}, map.window.turn};
    const auto size = static_cast<Index>(mesh.nodes.size());
    mesh.forEachFace = [&](const FaceVisitor& visit) {
      ForEachFace(Polygons::OfLattice(columns, size), visit);
    };
    spans.resize(count);
    for (int axis = 0; axis < 2; ++axis) {
      for (Index node = 0; node < size; ++node) {
        const Index index = axis == 0 ? node % columns : node / columns;
        mesh.nodes[node] = top.Point(node);
        mesh.nodes[node][2] =
            std::isnan(mesh.nodes[node][0]) ? Missing : static_cast<double>(index);
      }
      std::vector<double> found(count, Missing);
      SampleHeights(mesh, line.places, found.data());
      const Axis indices = Axis::Even(box[axis].Size(), 0, 1);
      for (Index place = 0; place < count; ++place) {
        spans[place][axis] = SpanAt(indices, found[place]);
      }
    }
  }

  vtkDataSet* nodes;
  vtkSmartPointer<vtkDataArray> hidden;
  Box box;
  Range layers;
  Index count;
  std::vector<std::array<AxisSpan, 2>> spans;
};

/// The arrays of one number per node, as the first rank that has any knows them.
CPLStringList ScalarNamesOf(vtkDataSet* nodes) {
  std::string list;
  for (int index = 0; nodes && index < nodes->GetPointData()->GetNumberOfArrays(); ++index) {
    vtkDataArray* array = nodes->GetPointData()->GetArray(index);
    if (array && array->GetName() && array->GetNumberOfComponents() == 1 &&
        array != nodes->GetPointGhostArray()) {
      list += array->GetName() + std::string("\n");
    }
  }
  return CPLStringList(CSLTokenizeString2(FirstText(list).c_str(), "\n", 0));
}

/// How far up one unit of the cube's z goes.
double MetersUpOf(const Block* block, const InputSelection& selection, const TerrainMap& map,
                  const std::vector<double>& z) {
  Interval range;
  std::for_each(z.begin(), z.end(), [&](double value) { range.Include(value); });
  const std::string unit = FirstText(block ? block->axisUnits[2] : "");
  if (!unit.empty() && MetersIn(unit) == 0) {
    throw Error("The cube's z is in '" + unit + "', which is no length. For a section along its " +
                "rows or columns, use Hillshade Layer.");
  }
  const double meters = unit.empty() ? map.ground.metersPerUnit : MetersIn(unit);
  return OnAnyRank(block && HasDepthAxis(*block, selection, range)) ? -meters : meters;
}

} // namespace

void MakeProfile(const GroundSampler& terrain, const Point2& from, const Point2& to,
                 vtkPolyData* output) {
  const TerrainMap& map = terrain.Map();
  constexpr Index most = 1 << 20;
  const ProfileLine line = LineOver(map, from, to, most);
  const auto heights = terrain.HeightsAt(ThisRank() == 0 ? line.places : std::vector<Point2>());
  CellList lines;
  bool open = false;
  const auto count = static_cast<Index>(heights.size());
  for (Index step = 1; step <= count; ++step) {
    const bool goesOn = step < count && !std::isnan(heights[step - 1] + heights[step]) &&
                        IsUnbroken(map, line, step);
    if (open || goesOn) {
      lines.Add(step - 1);
    }
    if (std::exchange(open, goesOn) && !goesOn) {
      lines.End();
    }
  }
  if (!OnAnyRank(lines.Size() > 0)) {
    throw MissError(map, from, to);
  }
  AddPoints(output, line, heights);
  output->SetLines(lines.ToVtk());
  AddValues(output, names::GroundHeight, heights);
  PlacedOn(map, Heights::Ground).WriteTo(output, map);
}

std::string MakeSection(vtkDataSet* cube, InputSelection selection, const Box& whole,
                        const Point2& from, const Point2& to, vtkPolyData* output) {
  selection.slice = Slice{2, static_cast<int>(whole.layers.begin)};
  const auto curved = CurvedLayer::Of(cube, selection);
  selection.slice = curved ? curved->slice : selection.slice;
  const Terrain first(curved ? curved->data.Get() : cube, selection);
  TerrainMap map = TerrainMap::Of(first);
  map.window.extent = first.GetSurvey().map;
  for (int axis = 0; axis < 2; ++axis) {
    map.window.cell[axis] =
        map.window.extent[axis].Length() / static_cast<double>(whole[axis].Size() - 1);
  }
  const Block* block = first.Parts().empty() ? nullptr : &first.Parts().front().block;
  const bool onCells = OnAnyRank(!map.array.empty() && cube->GetNumberOfPoints() > 0 &&
                                 !cube->GetPointData()->HasArray(map.array.c_str()));
  vtkSmartPointer<vtkDataSet> nodes = cube->GetNumberOfPoints() > 0 ? cube : nullptr;
  nodes = nodes && onCells ? GridOfCellCenters(nodes) : nodes;
  constexpr Index most = 1 << 12;
  const ProfileLine line = LineOver(map, from, to, most);
  const Curtain curtain(nodes, onCells ? whole.Cells() : whole, map, line);

  std::vector<double> z = curtain.SampleZ();
  const double metersUp = MetersUpOf(block, selection, map, z);
  std::transform(z.begin(), z.end(), z.begin(), [&](double value) { return value * metersUp; });
  AddPoints(output, line, z);
  const CPLStringList arrays = ScalarNamesOf(nodes);
  std::vector<double> shown = z;
  for (int index = 0; index < arrays.size(); ++index) {
    vtkDataArray* array = nodes ? nodes->GetPointData()->GetArray(arrays[index]) : nullptr;
    Field field = array ? curtain.ValuesOf(array) : Field();
    if (block && map.array == arrays[index]) {
      field.noData = (block->grid ? block->grid->heights : block->mesh.values).noData;
    } else if (selection.notes && selection.notes->variables.count(arrays[index]) > 0) {
      field.noData = selection.notes->variables.at(arrays[index]).noData;
    }
    const auto values =
        curtain.Sample([&](Index node) { return field ? field.At(node) : Missing; });
    AddValues(output, arrays[index], values);
    shown = map.array == arrays[index] ? values : shown;
  }

  CellList quads;
  const auto count = static_cast<Index>(line.places.size());
  ForEachFace(Polygons::OfLattice(count, static_cast<Index>(z.size())),
              [&](const Index* corners, Index size) {
                if (IsUnbroken(map, line, corners[1] % count) &&
                    std::none_of(corners, corners + size,
                                 [&](Index node) { return std::isnan(shown[node] + z[node]); })) {
                  std::for_each(corners, corners + size, [&](Index node) { quads.Add(node); });
                  quads.End();
                }
              });
  if (quads.Size() == 0) {
    throw MissError(map, from, to);
  }
  output->SetPolys(quads.ToVtk());
  output->GetPointData()->SetActiveScalars(map.array.c_str());
  if (ThisRank() > 0) {
    output->Initialize();
  }
  output->GetFieldData()->ShallowCopy(cube->GetFieldData());
  map.ground.metersPerHeight = 1;
  map.level = 0;
  PlacedOn(map, Heights::Meters).WriteTo(output, map);
  SetFieldText(output, names::ZPositive, "");
  SetFieldText(output, names::AxisNames, "");
  return DescribeGround(first.GetSurvey()) + (metersUp < 0 ? ", z is depth" : "");
}

} // namespace hillshade
