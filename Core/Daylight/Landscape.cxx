#include "Core/Daylight/Landscape.h"

#include "Core/Occlusion/Bands.h"
#include "Core/Occlusion/SkyLight.h"

namespace hillshade {

/// The rays of a row's nodes in evenly spaced azimuths, with samples that thin out with distance.
class Landscape::Fan {
public:
  struct Ray {
    Rays lines;
    /// Those within NearSky of the dataset's own cells, and all.
    std::vector<Tap> near;
    std::vector<Tap> taps;
  };

  /// Each sample is `growth` times as far as the one before, or one step further.
  Fan(const Landscape& owner, int count, double growth, Index reach)
      : landscape(owner), directions(count) {
    for (Index step = 1; step <= reach;
         step = std::max(step + 1, static_cast<Index>(growth * static_cast<double>(step)))) {
      steps.push_back(step);
    }
  }

  const std::vector<Ray>& At(Index row) {
    const auto& [grid, ground, gradient] = landscape.surface;
    if (!rays.empty() && !ground.VariesWithY()) {
      return rays;
    }
    rays.clear();
    const SlopeScale scale = ScaleOffPoles(ground, grid.Position(landscape.columns / 2, row));
    const double near = NearSky / landscape.coarse.Coarseness();
    for (int direction = 0; direction < directions; ++direction) {
      Ray& ray = rays.emplace_back(
          Ray{{grid, scale, *landscape.skyExaggeration, 360.0 * direction / directions}, {}, {}});
      for (const Index step : steps) {
        ray.taps.push_back(ray.lines.TapAt(step, landscape.heights.pitch));
      }
      const auto count =
          std::min(near < 1 ? 0 : ray.lines.StepsWithin(near), static_cast<Index>(steps.size()));
      ray.near.assign(ray.taps.begin(), ray.taps.begin() + count);
    }
    return rays;
  }

private:
  const Landscape& landscape;
  int directions;
  std::vector<Index> steps;
  std::vector<Ray> rays;
};

Landscape::Padded::Padded(const Grid& lattice, Index margin, float outside)
    : rim(std::min(margin, std::max(lattice.columns.Size(), lattice.rows.Size())) + 2),
      pitch(lattice.columns.Size() + 2 * rim),
      values(pitch * (lattice.rows.Size() + 2 * rim), outside) {}

Landscape::Landscape(CoarseGround samples, const Ground& ground)
    : coarse(std::move(samples)), surface{coarse.GetGrid(), ground},
      columns(surface.grid.columns.Size()), rows(surface.grid.rows.Size()),
      heights(surface.grid, 512, Missing), shades(surface.grid, 512, 0), skies(columns * rows),
      hiddenSky(columns * rows) {
  const Grid& grid = surface.grid;
  if (ground.IsGeographic()) {
    surface.grid.CloseAroundGlobe();
  }
  relief.emplace(*Mosaic::Of({&grid}, ground.IsGeographic(), {}), ground,
                 Interval{0, coarse.Relief()}, Interval{grid.rows[0], grid.rows[rows - 1]}, false);
  for (Index row = 0; row < rows; ++row) {
    BestKernels().narrow.loadRow(grid.heights, 0, row, columns, heights.Row(row));
  }
  WrapAroundGlobe(heights);
}

void Landscape::WrapAroundGlobe(const Padded& plane) const {
  const Index period = std::llround(360 / surface.grid.columns.MeanStep());
  const bool circles = surface.ground.IsGeographic() && std::abs(period - columns) <= 1;
  for (Index row = 0; circles && row < rows; ++row) {
    float* values = plane.Row(row);
    for (Index k = 0; k < plane.rim; ++k) {
      values[-1 - k] = values[std::min(period, columns) - 1 - k];
      values[columns + k] = values[std::max<Index>(0, columns - period) + k];
    }
  }
}

void Landscape::FindSky(double exaggeration, const Execution& execution) {
  skyExaggeration = exaggeration;
  const RayKernels& kernels = BestRayKernels();
  ParallelFor(rows, 64 * columns, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      Fan fan(*this, 16, 1.08, heights.rim - 2);
      PlaneRun planes(columns);
      // The sky over the near ground, over all ground, and with the void below level too.
      std::array<SkyLightRun, 3> runs = {SkyLightRun(columns), SkyLightRun(columns),
                                         SkyLightRun(columns, -1e9F)};
      const std::array<Buffer<float>, 3> shares = {Buffer<float>(columns), Buffer<float>(columns),
                                                   Buffer<float>(columns)};
      const Buffer<float> horizons(columns);
      for (Index row = begin; row < end; ++row) {
        const float* own = heights.Row(row);
        planes.Start(own, heights.pitch, columns);
        for (SkyLightRun& run : runs) {
          run.Start(columns);
        }
        for (const Fan::Ray& ray : fan.At(row)) {
          const float* rises = planes.Toward(ray.lines);
          kernels.steepest(own, ray.near, columns, horizons.Data());
          runs[0].Add(horizons.Data(), rises);
          kernels.steepest(own, ray.taps, columns, horizons.Data());
          runs[1].Add(horizons.Data(), rises);
          runs[2].Add(horizons.Data(), rises);
        }
        for (std::size_t run = 0; run < runs.size(); ++run) {
          runs[run].Finish(own, shares[run].Data());
        }
        for (Index k = 0; k < columns; ++k) {
          constexpr float least = 0.002F;
          skies[row * columns + k] = {shares[0][k] - shares[1][k],
                                      (1 + least - shares[2][k]) / (1 + least - shares[1][k])};
          shares[1][k] = 1 - shares[1][k];
        }
        kernels.toBytes(shares[1].Data(), columns, &hiddenSky[row * columns]);
      }
    };
  });
}

Buffer<std::uint8_t> Landscape::Illuminate(Light light, const Sunlight& sun,
                                           const Execution& execution) {
  Buffer<std::uint8_t> shadow(columns * rows);
  CastShadows(*relief, sun, {shadow.Data()}, execution);
  light.masks = {shadow.Data(), hiddenSky.Data()};
  const Buffer<Rgba> pixels(columns * rows);
  const Buffer<float> direct(columns * rows);
  BakeGrid(surface, {}, light, {{0, columns}, {0, rows}}, {pixels.Data(), direct.Data()},
           execution);
  const auto bounce = static_cast<float>(light.settings.bounce / 255);
  for (Index row = 0; row < rows; ++row) {
    const Index first = row * columns;
    // For the later bounces, each node is taken to see ground as bright as itself.
    std::transform(&direct[first], &direct[first + columns], &hiddenSky[first], shades.Row(row),
                   [bounce](float shade, float hidden) {
                     return shade > 0 ? shade / (1 - bounce * hidden) : 0;
                   });
  }
  WrapAroundGlobe(shades);
  return shadow;
}

std::shared_ptr<const LightField> Landscape::FieldFor(const Light& light, const Sunlight& sun,
                                                      int threads) {
  const std::lock_guard lock(guard);
  if (lastLight == light && lastSuns == sun.suns) {
    return lastField;
  }
  const Execution execution = {threads, {}};
  if (skyExaggeration != sun.exaggeration) {
    FindSky(sun.exaggeration, execution);
  }
  const Buffer<std::uint8_t> shadow = Illuminate(light, sun, execution);
  const auto field = std::make_shared<LightField>(surface.grid);
  const auto perHeight = static_cast<float>(coarse.Relief() > 0 ? 1 / coarse.Relief() : 0);
  const bool upsideDown = (sun.exaggeration < 0) != (surface.ground.metersPerHeight < 0);
  ParallelFor(rows, 16 * columns, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      Fan fan(*this, 8, 1.3, std::min<Index>(heights.rim - 2, 256));
      PlaneRun planes(columns);
      const Buffer<float> sums(columns);
      const Buffer<float> weights(columns);
      for (Index row = begin; row < end; ++row) {
        const float* own = heights.Row(row);
        // A node that sees hardly any ground takes its own shade, for the hollows within its cell.
        constexpr float least = 0.004F;
        std::fill_n(weights.Data(), columns, least);
        std::transform(shades.Row(row), shades.Row(row) + columns, sums.Data(),
                       [](float shade) { return least * shade; });
        planes.Start(own, heights.pitch, columns);
        for (const Fan::Ray& ray : fan.At(row)) {
          BestRayKernels().gather(own, shades.Row(row), ray.taps, planes.Toward(ray.lines), columns,
                                  sums.Data(), weights.Data());
        }
        for (Index k = 0, node = row * columns; k < columns; ++k, ++node) {
          field->Row(row)[k] = {sums[k] / weights[k] * skies[node].ground, skies[node].far,
                                static_cast<float>(shadow[node]) / 255,
                                upsideDown ? own[k] * perHeight : 1 - own[k] * perHeight};
        }
      }
    };
  });
  FillHoles(*field);
  lastLight = light;
  lastSuns = sun.suns;
  return lastField = field;
}

/// The dataset has nodes between the lattice's last height and its first hole.
void Landscape::FillHoles(const LightField& field) const {
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      if (!std::isnan(heights.Row(row)[column])) {
        continue;
      }
      Surroundings& filled = field.Row(row)[column] = {0.7F, 0, 0, 0};
      for (const auto& [i, j] : {std::array<Index, 2>{-1, -1},
                                 {1, -1},
                                 {-1, 1},
                                 {1, 1},
                                 {-1, 0},
                                 {1, 0},
                                 {0, -1},
                                 {0, 1}}) {
        if (surface.grid.Holds(column + i, row + j) &&
            !std::isnan(heights.Row(row + j)[column + i])) {
          filled = field.Row(row + j)[column + i];
        }
      }
    }
  }
}

} // namespace hillshade
