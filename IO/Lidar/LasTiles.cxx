#include "IO/Lidar/LasTiles.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/FreeMemory.h"
#include "Core/Gridding/Classes.h"

#include <cpl_string.h>
#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkTypeInt32Array.h>

#include <atomic>
#include <numeric>
#include <utility>

namespace hillshade::io {
namespace {

/// LASzip's usual chunk.
constexpr Index PointsPerRun = 50000;
/// More than ParallelFor's batch, so that threads take runs one by one.
constexpr Index WorkPerRun = Index{1} << 20;

struct KeptPoint {
  std::array<std::int32_t, 3> place;
  std::uint16_t intensity;
  std::uint8_t classification;
  std::uint8_t returnNumber;
  std::array<std::uint8_t, 3> color;
};

template <class Work>
auto NamingFile(const std::string& path, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error("Cannot read '" + path + "': " + error.what());
  }
}

bool HasWideColor(const laszip_point& point) {
  return (point.rgb[0] | point.rgb[1] | point.rgb[2]) > 255;
}

/// Colours should fill 16 bits, but many files hold bytes.
bool StartsWithWideColors(LasFile& file) {
  const Index sample = file.HasColors() ? std::min<Index>(file.Count(), 2000) : 0;
  for (Index index = 0; index < sample; ++index) {
    if (HasWideColor(file.Point(index))) {
      return true;
    }
  }
  return false;
}

void DecodeRun(LasFile& file, const Range& points, const PointChoice& choice, bool wideColors,
               std::vector<KeptPoint>& kept) {
  const bool extended = file.IsExtended();
  const bool colored = file.HasColors();
  for (Index index = points.begin; index < points.end; ++index) {
    const laszip_point& point = file.Point(index);
    const std::uint8_t number = extended ? point.extended_classification : point.classification;
    if (!choice.classes[number] || (point.withheld_flag != 0 && !choice.withheld)) {
      continue;
    }
    const int shift = wideColors || HasWideColor(point) ? 8 : 0;
    const auto channel = [&](int which) {
      return static_cast<std::uint8_t>(colored ? point.rgb[which] >> shift : 160);
    };
    kept.push_back(
        {{point.X, point.Y, point.Z},
         point.intensity,
         number,
         static_cast<std::uint8_t>(extended ? point.extended_return_number : point.return_number),
         {channel(0), channel(1), channel(2)}});
  }
  file.CheckEnd(points.end);
}

/// A cell for each point, which stock filters and displays need.
vtkSmartPointer<vtkCellArray> VertexCells(Index count) {
  const auto numbers = [](Index size) {
    auto array = vtkSmartPointer<vtkTypeInt32Array>::New();
    array->ShallowCopy(NewArray("", VTK_INT, 1, size));
    std::iota(array->GetPointer(0), array->GetPointer(0) + size, 0);
    return array;
  };
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(numbers(count + 1).Get(), numbers(count).Get());
  return cells;
}

} // namespace

/// Points that follow each other in a file.
struct LasTiles::Run {
  std::size_t tile;
  Range points;
  std::vector<KeptPoint> kept = {};
  /// Its place in the output.
  Index first = 0;
};

LasTiles::LasTiles(const std::vector<std::string>& paths) : freeMemory(FreeMemory()) {
  std::map<ProjectionRecords, LasCrs> known;
  const LasCrs* common = nullptr;
  std::string declarer;
  std::string doubted;
  for (const std::string& path : paths) {
    NamingFile(path, [&] {
      const LasFile file(path);
      const laszip_header& header = file.Header();
      tiles.push_back({path,
                       file.Count(),
                       file.ChunkSize(),
                       {header.x_scale_factor, header.y_scale_factor, header.z_scale_factor},
                       {header.x_offset, header.y_offset, header.z_offset}});
      hasColors = hasColors || file.HasColors();
      const LasCrs& own = known.try_emplace(file.Projection(), file.Projection()).first->second;
      if (!own.Suits(header)) {
        doubted = "The file's CRS is ignored, since its points cannot be in it.";
      } else if (!common || common->crs.IsEmpty()) {
        common = &own;
        declarer = path;
      } else if (&own != common && !own.crs.IsEmpty() && !own.Matches(*common)) {
        throw Error("its CRS or its units are not those of '" + declarer + "'. Open them apart.");
      }
    });
  }
  if (common) {
    crs = *common;
  }
  if (!doubted.empty()) {
    crs.notes.push_back(doubted);
  }
}

Index LasTiles::Count() const {
  return std::accumulate(tiles.begin(), tiles.end(), Index{0},
                         [](Index sum, const Tile& tile) { return sum + tile.count; });
}

std::vector<LasTiles::Run> LasTiles::RunsOf(int piece, int pieces) const {
  const Index total = Count();
  std::vector<Run> runs;
  Index before = 0;
  for (std::size_t index = 0; index < tiles.size(); before += tiles[index++].count) {
    const Tile& tile = tiles[index];
    const Index length = std::max<Index>(1, PointsPerRun / tile.chunkSize) * tile.chunkSize;
    for (Index begin = 0; begin < tile.count; begin += length) {
      const Range points = {begin, std::min(tile.count, begin + length)};
      if ((before + begin + points.Size() / 2) * pieces / total == piece) {
        runs.push_back({index, points});
      }
    }
  }
  return runs;
}

void LasTiles::RequireMemory(Index points) const {
  // The coordinates, the arrays and the cells; what was decoded is freed as they are filled.
  const double bytes = static_cast<double>(points) * (hasColors ? 47 : 44);
  const char* remedy = "Open fewer files, choose Classes, or use more ranks.";
  const std::string start = "Cannot read '" + tiles.front().path + "': " + std::to_string(points);
  if (bytes > 0.8 * freeMemory) {
    throw Error(start + CPLSPrintf(" points need %.1f GB of memory, and %.1f GB is free. %s",
                                   bytes / 0.8e9, freeMemory / 1e9, remedy));
  }
  if (points >= VTK_INT_MAX) {
    throw Error(start + " points are more than one rank can hold in memory. " + remedy);
  }
}

bool LasTiles::Decode(std::vector<Run>& runs, const PointChoice& choice,
                      const Execution& execution) const {
  struct Cursor {
    std::unique_ptr<LasFile> file;
    std::size_t tile = 0;
    bool wideColors = false;
    std::vector<KeptPoint> kept;
  };
  std::atomic<Index> total{0};

  const auto decode = [&](Run& run, Cursor& cursor) {
    const Tile& tile = tiles[run.tile];
    NamingFile(tile.path, [&] {
      if (!cursor.file || cursor.tile != run.tile) {
        cursor.file = std::make_unique<LasFile>(tile.path);
        cursor.tile = run.tile;
        if (cursor.file->Count() != tile.count) {
          throw Error("it has changed since it was opened. Use File > Reload Files.");
        }
        cursor.wideColors = StartsWithWideColors(*cursor.file);
      }
      cursor.kept.clear();
      DecodeRun(*cursor.file, run.points, choice, cursor.wideColors, cursor.kept);
    });
    run.kept = cursor.kept;
    RequireMemory(total += static_cast<Index>(run.kept.size()));
  };
  return ParallelFor(static_cast<Index>(runs.size()), WorkPerRun, execution, [&]() -> Worker {
    return [&, cursor = std::make_shared<Cursor>()](Index begin, Index end) {
      for (Index index = begin; index < end; ++index) {
        decode(runs[index], *cursor);
      }
    };
  });
}

bool LasTiles::Unpack(std::vector<Run>& runs, const Execution& execution,
                      vtkPolyData* output) const {
  Index count = 0;
  for (Run& run : runs) {
    run.first = std::exchange(count, count + static_cast<Index>(run.kept.size()));
  }
  const auto add = [&](const char* name, int type, int components = 1) {
    const auto array = NewArray(name, type, components, count);
    output->GetPointData()->AddArray(array);
    return array->GetVoidPointer(0);
  };
  const vtkNew<vtkPoints> points;
  points->SetData(NewArray("Points", VTK_DOUBLE, 3, count));
  auto* places = static_cast<double*>(points->GetVoidPointer(0));
  auto* heights = static_cast<double*>(add("Elevation", VTK_DOUBLE));
  auto* classes = static_cast<std::uint8_t*>(add(lidar::ClassArray, VTK_UNSIGNED_CHAR));
  auto* intensities = static_cast<std::uint16_t*>(add("Intensity", VTK_UNSIGNED_SHORT));
  auto* returns = static_cast<std::uint8_t*>(add("ReturnNumber", VTK_UNSIGNED_CHAR));
  auto* colors =
      static_cast<std::uint8_t*>(hasColors ? add("Colors", VTK_UNSIGNED_CHAR, 3) : nullptr);
  const auto unpack = [&](Run& run) {
    const Tile& tile = tiles[run.tile];
    Index id = run.first;
    for (const KeptPoint& point : std::exchange(run.kept, {})) {
      for (int axis = 0; axis < 3; ++axis) {
        places[3 * id + axis] = point.place[axis] * tile.scale[axis] + tile.offset[axis];
      }
      heights[id] = places[3 * id + 2];
      classes[id] = point.classification;
      intensities[id] = point.intensity;
      returns[id] = point.returnNumber;
      if (colors) {
        std::memcpy(colors + 3 * id, point.color.data(), 3);
      }
      ++id;
    }
  };
  const bool finished =
      ParallelFor(static_cast<Index>(runs.size()), WorkPerRun, execution, [&]() -> Worker {
        return [&](Index begin, Index end) {
          std::for_each(runs.begin() + begin, runs.begin() + end, unpack);
        };
      });
  output->SetPoints(points);
  output->SetVerts(VertexCells(count));
  output->GetPointData()->SetActiveScalars("Elevation");
  return finished;
}

bool LasTiles::Read(int piece, int pieces, const PointChoice& choice, const Execution& execution,
                    vtkPolyData* output) const {
  // Where only a few classes are kept, the headers do not tell how many points that is.
  if (choice.classes.count() > choice.classes.size() / 2) {
    RequireMemory(Count() / pieces);
  }
  std::vector<Run> runs = RunsOf(piece, pieces);
  return Decode(runs, choice, execution) && Unpack(runs, {execution.threads, {}}, output);
}

} // namespace hillshade::io
