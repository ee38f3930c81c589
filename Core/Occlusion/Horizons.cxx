#include "Core/Occlusion/Horizons.h"

#include "Core/Base/Buffer.h"
#include "Core/Occlusion/Bands.h"
#include "Core/Occlusion/HullTracker.h"
#include "Core/Occlusion/JoinedPieces.h"
#include "Core/Occlusion/SkyLight.h"

namespace hillshade {
namespace {

double AzimuthOf(const HorizonSearch& search, int direction) {
  return 360.0 * direction / search.directions;
}

HorizonMeans From(const HorizonMeans& means, Index node) {
  return {means.skyView ? means.skyView + node : nullptr,
          means.openness ? means.openness + node : nullptr,
          means.skyLight ? means.skyLight + node : nullptr};
}

/// Sums start at 0, or at NaN where there is no height.
void StartSums(const float* heights, Index count, const HorizonMeans& sums) {
  for (float* sum : {sums.skyView, sums.openness}) {
    if (sum) {
      std::transform(heights, heights + count, sum, [](float height) { return height - height; });
    }
  }
}

void FinishSums(int directions, Index count, const HorizonMeans& sums) {
  for (const auto& [sum, open] : {std::pair(sums.skyView, 1.0F), std::pair(sums.openness, 90.0F)}) {
    for (Index k = 0; sum && k < count; ++k) {
      sum[k] = open - sum[k] / static_cast<float>(directions);
    }
  }
}

SlopeScale ScaleOfNode(const EvenHeights& relief, Index column, Index row) {
  const Box& all = relief.mosaic.Bounds();
  return ScaleOffPoles(relief.ground, relief.mosaic.Lattice().Position(column - all.columns.begin,
                                                                       row - all.rows.begin));
}

/// Nodes to search together, with the metric that they share; null if each row has its own.
struct SearchTile {
  Box nodes;
  const SlopeScale* scale;
};

/// Finds horizons within a short radius exactly, by sampling each node's own rays. One per thread.
class TileSearch {
public:
  static constexpr Index Width = 512;
  static constexpr Index Height = 64;

  TileSearch(const EvenHeights& terrain, const HorizonSearch& settings, const PieceWithHalo& source,
             Index rim)
      : relief(terrain), search(settings), padded(source), margin(rim),
        pitch(std::min(Width, padded.Nodes().columns.Size()) + 2 * margin),
        heights(pitch * (Height + 2 * margin), 0), rays(search.directions) {}

  void Search(const SearchTile& wanted, const HorizonMeans& means) {
    const Box& tile = wanted.nodes;
    padded.Load(tile.Grown(margin), relief.Datum(), heights.Data(), pitch);
    const Index count = tile.columns.Size();
    for (Index j = tile.rows.begin; j < tile.rows.end; ++j) {
      if (!wanted.scale || wanted.scale != aimedFor) {
        Aim(wanted.scale ? *wanted.scale : ScaleOfNode(relief, tile.columns.begin, j));
        aimedFor = wanted.scale;
      }
      const float* row = heights.Data() + (j - tile.rows.begin + margin) * pitch + margin;
      const HorizonMeans sums = From(means, padded.Nodes().At(tile.columns.begin, j));
      StartSums(row, count, sums);
      if (sums.skyLight) {
        planes.Start(row, pitch, count);
        skyLight.Start(count);
      }
      for (int direction = 0; direction < search.directions; ++direction) {
        kernels.steepest(row, rays[direction], count, tangents.Data());
        if (sums.skyLight) {
          skyLight.Add(tangents.Data(), planes.Toward(lines[direction]));
        } else {
          kernels.addHorizons(tangents.Data(), 1, count, sums.skyView, sums.openness);
        }
      }
      if (sums.skyLight) {
        skyLight.Finish(row, sums.skyLight);
      }
      FinishSums(search.directions, count, sums);
    }
  }

private:
  void Aim(const SlopeScale& scale) {
    lines.clear();
    for (int direction = 0; direction < search.directions; ++direction) {
      const Rays& ray = lines.emplace_back(relief.mosaic.Lattice(), scale, search.exaggeration,
                                           AzimuthOf(search, direction));
      rays[direction] =
          ray.Taps(ray.StepsWithin(search.radius), ray.Turned(ray.Major() == 1 ? pitch : 1),
                   ray.Major() == 1 ? 1 : pitch);
      if (std::vector<Tap>& taps = rays[direction]; search.nearest > 1) {
        const Index tooNear = ray.StepsWithin(search.nearest - 0.5);
        taps.erase(taps.begin(),
                   taps.begin() + std::min(tooNear, static_cast<Index>(taps.size()) - 1));
      }
    }
  }

  const RayKernels& kernels = BestRayKernels();
  const EvenHeights& relief;
  const HorizonSearch& search;
  const PieceWithHalo& padded;
  Index margin;
  Index pitch;
  Buffer<float> heights;
  Buffer<float> tangents{Width};
  PlaneRun planes{Width};
  SkyLightRun skyLight{Width};
  std::vector<Rays> lines;
  std::vector<std::vector<Tap>> rays;
  const SlopeScale* aimedFor = nullptr;
};

bool SearchNearby(EvenHeights& relief, const HorizonSearch& search,
                  const std::vector<HorizonMeans>& means, const Execution& execution) {
  const Index margin = static_cast<Index>(search.radius) + 2;
  const auto& paddedPieces = relief.PiecesWithHalo(margin);
  const bool byRow =
      relief.ground.VariesWithY() && !relief.ground.VariesAlong(relief.mosaic.Lattice());
  constexpr double tolerance = 0.005;
  const std::vector<Band> bands =
      BandsOf(relief, byRow ? std::numeric_limits<double>::max() : tolerance);
  bool finished = true;
  relief.mosaic.GetCommunicator().together([&] {
    const auto count = static_cast<Index>(paddedPieces.size());
    for (Index index = 0; index < count && finished; ++index) {
      const Box& nodes = paddedPieces[index].Nodes();
      std::vector<SearchTile> tiles;
      for (const Band& band : bands) {
        const Box part = band.nodes & nodes;
        for (Index j = part.rows.begin; j < part.rows.end; j += TileSearch::Height) {
          for (Index i = part.columns.begin; i < part.columns.end; i += TileSearch::Width) {
            tiles.push_back({Box{{i, i + TileSearch::Width}, {j, j + TileSearch::Height}} & part,
                             byRow ? nullptr : &band.scale});
          }
        }
      }
      const auto size = static_cast<Index>(tiles.size());
      finished = ParallelFor(
          size, nodes.Size() / size * margin, execution.Share(index, count), [&]() -> Worker {
            const auto searcher =
                std::make_shared<TileSearch>(relief, search, paddedPieces[index], margin);
            return [&, searcher](Index begin, Index end) {
              for (Index tile = begin; tile < end; ++tile) {
                searcher->Search(tiles[tile], means[index]);
              }
            };
          });
    }
  });
  return finished;
}

bool SearchEverywhere(EvenHeights& relief, const HorizonSearch& search,
                      const std::vector<HorizonMeans>& means, const Execution& execution) {
  const auto& paddedPieces = relief.PiecesWithHalo(MarginFor(HullTracker::NearSteps));
  for (std::size_t index = 0; index < paddedPieces.size(); ++index) {
    const Box& nodes = paddedPieces[index].Nodes();
    std::vector<float> heights(nodes.columns.Size());
    for (Index j = nodes.rows.begin; j < nodes.rows.end; ++j) {
      paddedPieces[index].Load({nodes.columns, {j, j + 1}}, 0, heights.data(), 0);
      StartSums(heights.data(), nodes.columns.Size(),
                From(means[index], nodes.At(nodes.columns.begin, j)));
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
                      AzimuthOf(search, direction));
      const auto store = [&, rays](std::size_t padded, Index i, Index j, const float* tangents,
                                   Index count) {
        const HorizonMeans sums = From(means[padded], paddedPieces[padded].Nodes().At(i, j));
        const auto factorAt = [&, length = rays.StepLength(band.scale)](Index column) {
          return static_cast<float>(length / rays.StepLength(ScaleOfNode(relief, column, j)));
        };
        std::vector<float> corrected(variesAlongRows ? count + LongestVector : 0);
        for (Index k = 0; k < count && variesAlongRows; ++k) {
          corrected[k] = tangents[k] * factorAt(i + k);
        }
        BestRayKernels().addHorizons(variesAlongRows ? corrected.data() : tangents,
                                     !variesAlongRows && relief.ground.VariesWithY() ? factorAt(i)
                                                                                     : 1,
                                     count, sums.skyView, sums.openness);
      };
      sweeps.push_back({rays, band.nodes, HullTracker::NearSteps, relief.LongestReach(),
                        [rays] { return std::make_unique<HullTracker>(rays); }, store});
    }
    // A rank that was aborted still sweeps, because the others wait for its messages.
    finished = RunSweeps(relief.mosaic, paddedPieces, relief.Datum(), sweeps,
                         execution.Share(direction, search.directions)) &&
               finished;
  }
  for (std::size_t index = 0; index < paddedPieces.size(); ++index) {
    FinishSums(search.directions, paddedPieces[index].Nodes().Size(), means[index]);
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

Range RowsInSight(const Grid& lattice, const HorizonSearch& search) {
  const auto all = static_cast<double>(lattice.rows.Size());
  return Range{0, 1}.Grown(
      static_cast<Index>(search.radius > 0 ? std::min(search.radius + 2, all) : all));
}

bool FindHorizons(EvenHeights& relief, const HorizonSearch& search,
                  const std::vector<HorizonMeans>& means, const Execution& execution) {
  const Box& all = relief.mosaic.Bounds();
  // On a small grid the exact search is cheap at any radius.
  constexpr double shortRadius = 64;
  const double diagonal = std::hypot(all.columns.Size(), all.rows.Size());
  HorizonSearch limited = search;
  limited.radius = search.radius == 0 ? diagonal : std::min(search.radius, diagonal);
  if (limited.radius < diagonal || diagonal <= shortRadius) {
    return SearchNearby(relief, limited, means, execution);
  }
  JoinedPieces* joined = relief.Joined();
  return joined ? SearchJoined(*joined, search, means, execution)
                : SearchEverywhere(relief, search, means, execution);
}

} // namespace hillshade
