#include "Core/Voids/FillVoids.h"

#include "Core/Geo/QuietGdal.h"

#include <gdal_alg.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>

#include <map>

namespace hillshade {
namespace {

/// A call of GDAL costs as much as filling many nodes, so the holes that start in a square of this
/// size share one.
constexpr Index BatchSize = 128;

struct Run {
  Index row;
  Range columns;
};

/// One hole, or several.
struct Holes {
  Box bounds;
  std::vector<Run> runs;
};

/// The hole around a missing node. Its nodes become `seen`.
Holes Trace(const VoidWindow& window, Index column, Index row, std::vector<bool>& seen) {
  const Box& nodes = window.nodes;
  const auto isMissing = [&](Index i, Index j) {
    return nodes.Holds(i, j) && std::isnan(window.heights[nodes.At(i, j)]);
  };
  Holes hole;
  const auto addRun = [&](Index i, Index j) {
    Range run = {i, i + 1};
    while (isMissing(run.begin - 1, j)) {
      --run.begin;
    }
    while (isMissing(run.end, j)) {
      ++run.end;
    }
    std::fill_n(seen.begin() + nodes.At(run.begin, j), run.Size(), true);
    hole.runs.push_back({j, run});
    hole.bounds = hole.bounds | Box{run, {j, j + 1}};
  };
  addRun(column, row);
  for (std::size_t next = 0; next < hole.runs.size(); ++next) {
    const Run run = hole.runs[next];
    for (const Index j : {run.row - 1, run.row + 1}) {
      for (Index i = run.columns.begin - 1; i <= run.columns.end; ++i) {
        if (isMissing(i, j) && !seen[nodes.At(i, j)]) {
          addRun(i, j);
        }
      }
    }
  }
  return hole;
}

std::vector<Holes> FindBatches(const VoidWindow& window, const Box& wanted, Index maxSize) {
  const Box& nodes = window.nodes;
  std::vector<bool> seen(nodes.Size());
  std::map<std::pair<Index, Index>, Holes> squares;
  for (Index j = wanted.rows.begin; j < wanted.rows.end; ++j) {
    for (Index i = wanted.columns.begin; i < wanted.columns.end; ++i) {
      if (!std::isnan(window.heights[nodes.At(i, j)]) || seen[nodes.At(i, j)]) {
        continue;
      }
      const Holes hole = Trace(window, i, j, seen);
      if (std::max(hole.bounds.columns.Size(), hole.bounds.rows.Size()) <= maxSize &&
          nodes.Holds(hole.bounds.Grown(1))) {
        Holes& batch = squares[{j / BatchSize, i / BatchSize}];
        batch.bounds = batch.bounds | hole.bounds;
        batch.runs.insert(batch.runs.end(), hole.runs.begin(), hole.runs.end());
      }
    }
  }
  std::vector<Holes> batches;
  batches.reserve(squares.size());
  for (auto& [square, batch] : squares) {
    batches.push_back(std::move(batch));
  }
  return batches;
}

/// Reads only the holes' rims and writes only the holes, so batches can run side by side.
void FillBatch(VoidWindow& window, const Holes& holes, int smoothing) {
  const Box box = holes.bounds.Grown(1);
  const auto inRaster = [&](Index i, Index j) {
    return box.At(i, window.northIsLast ? box.rows.begin + box.rows.Last() - j : j);
  };
  // What is neither hole nor rim passes for ground at 0. GDAL always finds the rim first.
  std::vector<float> heights(box.Size());
  std::vector<std::uint8_t> known(box.Size(), 1);
  for (const auto& [row, columns] : holes.runs) {
    std::fill_n(&known[inRaster(columns.begin, row)], columns.Size(), 0);
    for (Index j = row - 1; j <= row + 1; ++j) {
      std::copy_n(&window.heights[window.nodes.At(columns.begin - 1, j)], columns.Size() + 2,
                  &heights[inRaster(columns.begin - 1, j)]);
    }
  }
  // Smoothing multiplies even the values that it leaves out.
  std::replace_if(
      heights.begin(), heights.end(), [](float height) { return std::isnan(height); }, 0);

  const QuietGdal quiet;
  const auto width = static_cast<int>(box.columns.Size());
  const auto height = static_cast<int>(box.rows.Size());
  const GDALDatasetUniquePtr raster(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
      "", width, height, 0, GDT_Byte, nullptr));
  const auto addBand = [&](void* memory, GDALDataType type) {
    CPLStringList options;
    options.SetNameValue("DATAPOINTER", CPLSPrintf("%p", memory));
    raster->AddBand(type, options.List());
    return raster->GetRasterBand(raster->GetRasterCount());
  };
  CPLStringList options;
  options.AddString("TEMP_FILE_DRIVER=MEM");
  GDALRasterBand* target = addBand(heights.data(), GDT_Float32);
  constexpr double anyDistance = 0;
  if (GDALFillNodata(target, addBand(known.data(), GDT_Byte), anyDistance, 0, smoothing,
                     options.List(), nullptr, nullptr) != CE_None) {
    throw Error(std::string("GDAL could not fill a hole: ") + CPLGetLastErrorMsg());
  }
  for (const auto& [row, columns] : holes.runs) {
    std::copy_n(&heights[inRaster(columns.begin, row)], columns.Size(),
                &window.heights[window.nodes.At(columns.begin, row)]);
  }
}

} // namespace

bool FillVoids(VoidWindow& window, const Box& wanted, Index maxSize, int smoothing,
               const Execution& execution) {
  const std::vector<Holes> batches = FindBatches(window, wanted, maxSize);
  GDALRegister_MEM();
  return ParallelFor(static_cast<Index>(batches.size()), 16 * BatchSize * BatchSize, execution,
                     [&]() -> Worker {
                       return [&](Index begin, Index end) {
                         for (Index index = begin; index < end; ++index) {
                           FillBatch(window, batches[index], smoothing);
                         }
                       };
                     });
}

} // namespace hillshade
