#include "Bridge/Data/CloudInput.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CloudMetric.h"
#include "Bridge/Data/Terrain.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Base/Ranges.h"
#include "Core/Gridding/Classes.h"

#include <vtkPointData.h>

namespace hillshade {
namespace {

std::vector<Block> BlocksOf(vtkDataObject* input) {
  std::vector<Block> blocks;
  OnAllRanks([&] {
    for (vtkDataSet* dataset : DatasetsOf(input)) {
      if (dataset->GetNumberOfPoints() > 0) {
        blocks.emplace_back(dataset);
      }
    }
  });
  return blocks;
}

std::vector<Mesh> MeshesOf(const std::vector<Block>& blocks) {
  std::vector<Mesh> meshes(blocks.size());
  std::transform(blocks.begin(), blocks.end(), meshes.begin(),
                 [](const Block& block) { return block.mesh; });
  return meshes;
}

vtkDataArray* NormalsOf(const Block& block) {
  vtkPointData* arrays = block.source->GetPointData();
  vtkDataArray* normals = arrays->GetNormals() ? arrays->GetNormals() : arrays->GetArray("Normals");
  const bool fits = normals && normals->GetNumberOfComponents() == 3 &&
                    normals->GetNumberOfTuples() >= block.Size();
  return fits ? normals : nullptr;
}

/// Scanned colours if they are the active scalars, else the array that terrain would take.
std::string DefaultColors(const Block& block) {
  vtkDataArray* active = block.source->GetPointData()->GetScalars();
  const bool direct = active && active->GetName() && active->GetDataType() == VTK_UNSIGNED_CHAR &&
                      FieldOf(active).HoldsColors();
  return direct ? active->GetName() : block.elevation.name;
}

template <class FieldOfPiece>
Interval RangeOver(const std::vector<Block>& blocks, FieldOfPiece&& fieldOf) {
  Interval range;
  for (std::size_t piece = 0; piece < blocks.size(); ++piece) {
    range.Include(FiniteRange(fieldOf(piece), blocks[piece].Size(), 1, {ThreadCount(), {}}));
  }
  return Union(range, GatherFromRanks);
}

} // namespace

void CloudInput::Read(vtkDataObject* input, const ArrayChoice& colors, int component) {
  std::vector<vtkMTimeType> times;
  geometryTimes.clear();
  for (vtkDataSet* dataset : DatasetsOf(input)) {
    const auto own = GeometryTimes(dataset);
    geometryTimes.insert(geometryTimes.end(), own.begin(), own.end());
    times.push_back(dataset->GetMTime());
  }
  if (OnAnyRank(times != dataTimes)) {
    colorsFor.reset();
    blocks = BlocksOf(input);
    const Point3 found = CloudScaleOf(blocks, MeshesOf(blocks));
    cloud = found == scale ? std::move(cloud) : nullptr;
    scale = found;
    dataTimes = times;
  }
  if (!(colorsFor == std::pair(colors, component))) {
    colorsFor.reset();
    ChooseColors(colors, component);
    colorsFor = {colors, component};
  }
}

void CloudInput::ChooseColors(const ArrayChoice& colors, int component) {
  colorsInUse = colors;
  if (colors.name.empty()) {
    colorsInUse = {FirstText(blocks.empty() ? "" : DefaultColors(blocks.front()))};
  }
  colorFields.clear();
  OnAllRanks([&] {
    for (const Block& block : blocks) {
      if (!colorsInUse.name.empty()) {
        colorFields.push_back(block.FieldNamed(colorsInUse, component));
      } else {
        colorFields.push_back(block.mesh.values ? block.mesh.values : block.mesh.Z());
      }
    }
  });
}

clouds::Cloud& CloudInput::Prepare(NormalsFrom& normals) {
  const bool lacksNormals = OnAnyRank(!std::all_of(blocks.begin(), blocks.end(), NormalsOf));
  if (normals == NormalsFrom::Auto) {
    normals = lacksNormals ? NormalsFrom::Estimated : NormalsFrom::Data;
  }
  if (normals == NormalsFrom::Data && lacksNormals) {
    throw Error("Normals is Data, but the input's points have no normals. Set it to Estimated.");
  }
  if (OnAnyRank(!cloud || cloudTimes != geometryTimes)) {
    cloud.reset();
    normalTimes.clear();
    std::vector<Mesh> pieces;
    std::vector<std::vector<Point3>> memory(blocks.size());
    OnAllRanks([&] {
      for (std::size_t piece = 0; piece < blocks.size(); ++piece) {
        pieces.push_back(Rescaled(blocks[piece].mesh, scale, memory[piece]));
      }
    });
    cloud = std::make_unique<clouds::Cloud>(pieces, Ranks(), ThreadCount());
    cloudTimes = geometryTimes;
  }
  if (normals != NormalsFrom::Data) {
    normalTimes.clear();
    cloud->FindNormals(normals, ThreadCount());
    return *cloud;
  }
  OnAllRanks([&] {
    std::vector<Field> given;
    std::vector<vtkMTimeType> times;
    for (const Block& block : blocks) {
      given.push_back(FieldOf(NormalsOf(block)));
      times.push_back(NormalsOf(block)->GetMTime());
    }
    if (times != normalTimes) {
      cloud->UseNormals(given);
      normalTimes = times;
    }
  });
  return *cloud;
}

DataSummary CloudInput::Summarize() const {
  DataSummary data;
  data.valid = OnAnyRank(!blocks.empty());
  data.colors = colorsInUse;
  data.colorsAreDirect = OnAnyRank(!blocks.empty() && colorFields.front().HoldsColors());
  // The display takes this for its heights, and the legend for the default colours.
  const bool byDefault = colorsFor && colorsFor->first.name.empty();
  data.elevation = byDefault && !data.colorsAreDirect ? colorsInUse : ArrayChoice();
  if (data.colorsAreDirect) {
    return data;
  }
  data.range = RangeOver(blocks, [&](std::size_t piece) { return colorFields[piece]; });

  const Interval z = RangeOver(blocks, [&](std::size_t piece) { return blocks[piece].mesh.Z(); });
  const double offZ = std::abs(data.range.low - z.low) + std::abs(data.range.high - z.high);
  if (offZ <= 1e-3 * z.Length()) {
    const auto bounds = clouds::BoundsWithoutStrays(MeshesOf(blocks), Ranks());
    if (bounds[2].Length() < z.Length()) {
      data.range = bounds[2];
    }
    data.colorsAreHeights = 2 * bounds[2].Length() * scale[2] <
                            std::max(bounds[0].Length() * scale[0], bounds[1].Length() * scale[1]);
  }
  data.colorsAreHeights = data.colorsAreHeights || colorsInUse.name == "Elevation";
  return data;
}

std::vector<int> CloudInput::Classes() const {
  const auto holdsBytes = [](const Field& field) {
    return field.type == ValueType::UInt8 && field.components == 1;
  };
  if (colorsInUse.name != lidar::ClassArray ||
      OnAnyRank(!std::all_of(colorFields.begin(), colorFields.end(), holdsBytes))) {
    return {};
  }
  std::array<std::uint32_t, 256> found{};
  for (std::size_t piece = 0; piece < blocks.size(); ++piece) {
    std::for_each_n(static_cast<const std::uint8_t*>(colorFields[piece].data), blocks[piece].Size(),
                    [&](std::uint8_t number) { found[number] = 1; });
  }
  Ranks().reduce(found.data(), found.size(), Reduction::Maximum);
  std::vector<int> classes;
  for (int number = 0; number < static_cast<int>(found.size()); ++number) {
    classes.insert(classes.end(), found[number], number);
  }
  return classes;
}

std::vector<Point3> SpreadPointsOf(vtkDataObject* data) {
  return clouds::SpreadPoints(MeshesOf(BlocksOf(data)), clouds::MostLamps, Ranks());
}

} // namespace hillshade
