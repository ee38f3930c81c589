#include "Core/Occlusion/Horizons.h"

#include "Core/Base/Buffer.h"
#include "Core/Occlusion/Bands.h"
#include "Core/Occlusion/HullTracker.h"
#include "Core/Occlusion/JoinedPieces.h"
#include "Core/Occlusion/NearHorizons.h"
#include "Core/Occlusion/RayKernels.h"

namespace hillshade {
namespace {

bool SearchEverywhere(EvenHeights& relief, const HorizonSearch& search,
                      const std::vector<HorizonMeans>& means, const Execution& execution) {
  const auto& paddedPieces = relief.PiecesWithHalo(MarginFor(HullTracker::NearSteps));
  for (std::size_t index = 0; index < paddedPieces.size(); ++index) {
    const Box& nodes = paddedPieces[index].Nodes();
    std::vector<float> heights(nodes.columns.Size());
    for (Index j = nodes.rows.begin; j < nodes.rows.end; ++j) {
      paddedPieces[index].Load({nodes.columns, {j, j + 1}}, 0, heights.data(), 0);
      means[index]
          .From(nodes.At(nodes.columns.begin, j))
          .Open(heights.data(), nodes.columns.Size());
    }
  }
  // Each band costs a pass over all the ground in its sight, so bands are wide. Azimuths
  // are then off by up to six degrees; the length of a step is corrected for each node.
  constexpr double tolerance = 0.22;
  const auto bands = BandsOf(relief, tolerance);
  const bool variesAlongRows = relief.ground.VariesAlong(relief.mosaic.Lattice());
  bool finished = true;
  for (int direction = 0; direction < search.directions; ++direction) {
    std::vector<Sweep> sweeps;
    for (const Band& band : bands) {
      const Rays rays(relief.mosaic.Lattice(), band.scale, search.exaggeration,
                      search.AzimuthOf(direction));
      const auto store = [&, rays](std::size_t padded, Index i, Index j, const float* tangents,
                                   Index count) {
        const HorizonMeans run = means[padded].From(paddedPieces[padded].Nodes().At(i, j));
        const auto factorAt = [&, length = rays.StepLength(band.scale)](Index column) {
          return static_cast<float>(length / rays.StepLength(ScaleOfNode(relief, column, j)));
        };
        std::vector<float> corrected(variesAlongRows ? count + LongestVector : 0);
        for (Index k = 0; k < count && variesAlongRows; ++k) {
          corrected[k] = tangents[k] * factorAt(i + k);
        }
        BestRayKernels().takeHorizons(variesAlongRows ? corrected.data() : tangents,
                                      !variesAlongRows && relief.ground.VariesWithY() ? factorAt(i)
                                                                                      : 1,
                                      search.Share(), count, run.skyView, run.openness);
      };
      sweeps.push_back({rays, band.nodes, HullTracker::NearSteps, relief.LongestReach(),
                        [rays] { return std::make_unique<HullTracker>(rays); }, store});
    }
    // A rank that was aborted still sweeps, because the others wait for its messages.
    finished = RunSweeps(relief.mosaic, paddedPieces, relief.Datum(), sweeps,
                         execution.Share(direction, search.directions)) &&
               finished;
  }
  return finished;
}

bool SearchJoined(JoinedPieces& joined, const HorizonSearch& search,
                  const std::vector<HorizonMeans>& means, const Execution& execution) {
  const auto skyView = joined.Allocate<float>();
  const auto openness = joined.Allocate<float>();
  std::vector<HorizonMeans> outputs;
  for (std::size_t index = 0; index < skyView.size(); ++index) {
    outputs.push_back({means.front().skyView ? skyView[index].Data() : nullptr,
                       means.front().openness ? openness[index].Data() : nullptr});
  }
  const bool finished = SearchEverywhere(joined.Relief(), search, outputs, execution);
  for (std::size_t piece = 0; piece < means.size(); ++piece) {
    if (means[piece].skyView) {
      joined.Return(skyView, piece, means[piece].skyView);
    }
    if (means[piece].openness) {
      joined.Return(openness, piece, means[piece].openness);
    }
  }
  return finished;
}

} // namespace

HorizonMeans HorizonMeans::From(Index node) const {
  HorizonMeans run = *this;
  for (const auto mean : All()) {
    run.*mean += run.*mean ? node : 0;
  }
  return run;
}

void HorizonMeans::Open(const float* heights, Index count) const {
  for (const auto& [values, open] : {std::pair(skyView, 1.0F), std::pair(openness, 90.0F)}) {
    if (values) {
      std::transform(heights, heights + count, values,
                     [open = open](float height) { return height - height + open; });
    }
  }
}

WantedMeans WantedIn(const std::vector<HorizonMeans>& pieces) {
  WantedMeans wanted;
  for (const auto mean : HorizonMeans::All()) {
    if (!pieces.empty() && pieces.front().*mean) {
      wanted.push_back(mean);
    }
  }
  return wanted;
}

Range RowsInSight(const Grid& lattice, const HorizonSearch& search) {
  const auto all = static_cast<double>(lattice.rows.Size());
  return Range{0, 1}.Grown(
      static_cast<Index>(search.radius > 0 ? std::min(search.radius + 2, all) : all));
}

bool FindHorizons(EvenHeights& relief, const HorizonSearch& search,
                  const std::vector<HorizonMeans>& means, const Execution& execution) {
  if (IsNearSearch(relief, search)) {
    const auto copy = [&](std::size_t piece, Index node, const HorizonMeans& run, Index count) {
      for (const auto mean : HorizonMeans::All()) {
        if (run.*mean) {
          std::copy_n(run.*mean, count, means[piece].*mean + node);
        }
      }
    };
    return FindNearHorizons(relief, search, WantedIn(means), copy, execution);
  }
  JoinedPieces* joined = relief.Joined();
  return joined ? SearchJoined(*joined, search, means, execution)
                : SearchEverywhere(relief, search, means, execution);
}

} // namespace hillshade
