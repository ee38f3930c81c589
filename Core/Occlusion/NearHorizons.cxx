#include "Core/Occlusion/NearHorizons.h"

#include "Core/Base/Buffer.h"
#include "Core/Base/CacheLines.h"
#include "Core/Occlusion/Bands.h"
#include "Core/Occlusion/SkyLight.h"

namespace hillshade {
namespace {

double DiagonalOf(const EvenHeights& relief) {
  return std::hypot(relief.mosaic.Bounds().columns.Size(), relief.mosaic.Bounds().rows.Size());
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

  TileSearch(const EvenHeights& terrain, const HorizonSearch& settings, const WantedMeans& wanted,
             const PieceWithHalo& source, Index rim)
      : relief(terrain), search(settings), padded(source), margin(rim),
        pitch(PitchFor<float>(std::min(Width, padded.Nodes().columns.Size()) + 2 * margin)),
        heights(pitch * (Height + 2 * margin) + Line, 0), taps(search.directions) {
    for (const auto mean : wanted) {
      run.*mean = memory.emplace_back(Width, 0).Data();
    }
  }

  /// Calls `store` with the first node of each row of the tile, its means and their number.
  template <class Store>
  void Search(const SearchTile& wanted, const Store& store) {
    const Box& tile = wanted.nodes;
    // The tile's own rows start on cache lines.
    float* corner = &heights[Line - margin % Line];
    padded.Load(tile.Grown(margin), relief.Datum(), corner, pitch);
    const Index count = tile.columns.Size();
    for (Index j = tile.rows.begin; j < tile.rows.end; ++j) {
      if (!wanted.scale || wanted.scale != aimedFor) {
        Aim(wanted.scale ? *wanted.scale : ScaleOfNode(relief, tile.columns.begin, j));
        aimedFor = wanted.scale;
      }
      const float* row = corner + (j - tile.rows.begin + margin) * pitch + margin;
      run.skyLight ? FindSkyLight(row, count) : FindAngles(row, count);
      store(padded.Nodes().At(tile.columns.begin, j), run, count);
    }
  }

private:
  static constexpr Index Line = ValuesPerCacheLine<float>;

  void Aim(const SlopeScale& scale) {
    lines.clear();
    for (int direction = 0; direction < search.directions; ++direction) {
      const Rays& ray = lines.emplace_back(relief.mosaic.Lattice(), scale, search.exaggeration,
                                           search.AzimuthOf(direction));
      const Index last = ray.StepsWithin(search.radius);
      const Index tooNear = search.nearest > 1 ? ray.StepsWithin(search.nearest - 0.5) : 0;
      taps[direction].clear();
      for (Index step = std::min(tooNear + 1, last); step <= last; ++step) {
        taps[direction].push_back(ray.TapAt(step, pitch));
      }
    }
  }

  void FindAngles(const float* row, Index count) const {
    run.Open(row, count);
    for (const std::vector<Tap>& ray : taps) {
      kernels.searchHorizons(row, ray, search.Share(), search.rough, count, run.skyView,
                             run.openness);
    }
  }

  void FindSkyLight(const float* row, Index count) {
    planes.Start(row, pitch, count);
    skyLight.Start(count);
    for (int direction = 0; direction < search.directions; ++direction) {
      kernels.steepest(row, taps[direction], count, tangents.Data());
      skyLight.Add(tangents.Data(), planes.Toward(lines[direction]));
    }
    skyLight.Finish(row, run.skyLight);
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
  std::vector<std::vector<Tap>> taps;
  std::vector<Buffer<float>> memory;
  HorizonMeans run;
  const SlopeScale* aimedFor = nullptr;
};

} // namespace

bool IsNearSearch(const EvenHeights& relief, const HorizonSearch& search) {
  constexpr double shortRadius = 64;
  const double diagonal = DiagonalOf(relief);
  return (search.radius > 0 && search.radius < diagonal) || diagonal <= shortRadius;
}

bool FindNearHorizons(EvenHeights& relief, HorizonSearch search, const WantedMeans& wanted,
                      const StoreMeans& store, const Execution& execution) {
  search.radius = std::min(search.radius > 0 ? search.radius : Infinity, DiagonalOf(relief));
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
                std::make_shared<TileSearch>(relief, search, wanted, paddedPieces[index], margin);
            return [&, searcher](Index begin, Index end) {
              for (Index tile = begin; tile < end; ++tile) {
                searcher->Search(tiles[tile],
                                 [&](Index node, const HorizonMeans& run, Index length) {
                                   store(index, node, run, length);
                                 });
              }
            };
          });
    }
  });
  return finished;
}

} // namespace hillshade
