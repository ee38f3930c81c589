#pragma once

#include "Core/Shade/Bake.h"

#include <gtest/gtest.h>

#include <random>

/// Slow and plain versions of the formulas, and what the tests need to build grids.
namespace hillshade::reference {

/// Both derivatives from the neighbours that exist; NaN in a hole.
Point2 Slopes(const Surface& surface, Index i, Index j);
double Shade(const LightSettings& light, double p, double q);
std::array<double, 3> Blend(const LightSettings& light, Rgba color, double shade);

struct Dice {
  std::mt19937 engine{2027};
  double Between(double low, double high) {
    return std::uniform_real_distribution<>(low, high)(engine);
  }
  int Below(int count) { return static_cast<int>(engine() % count); }
};

/// A colour map with a step at 0 between two ramps.
ColorMap CoastMap(double low, double high);

/// Runs `test` once on each instruction set that this processor has.
void OnEveryInstructionSet(const std::function<void()>& test);

/// A grid with unit cells that owns its heights.
template <class T>
struct Ground {
  template <class Height>
  Ground(Index columns, Index rows, ValueType type, Height&& height) {
    for (Index j = 0; j < rows; ++j) {
      for (Index i = 0; i < columns; ++i) {
        values.push_back(static_cast<T>(height(static_cast<double>(i), static_cast<double>(j))));
      }
    }
    surface.grid.columns = Axis::Even(columns, 0, 1);
    surface.grid.rows = Axis::Even(rows, 0, 1);
    surface.grid.heights.data = values.data();
    surface.grid.heights.type = type;
    surface.grid.heights.layout.rowStride = columns;
  }
  Ground(const Ground&) = delete;

  Window Whole() const { return {{0, surface.grid.columns.Size()}, {0, surface.grid.rows.Size()}}; }

  std::vector<T> values;
  Surface surface;
};

inline double Hills(double x, double y) {
  return 9 * std::sin(x / 23 + y / 41) + 3 * std::sin(x / 5 - y / 7) +
         std::sin(x * 0.9) * std::cos(y * 1.1);
}

struct Picture {
  std::vector<Rgba> pixels;
  std::vector<float> shade;
};
Picture Bake(const Surface& surface, const Paint& paint, LightSettings light, const Window& window,
             int threads = 1);

} // namespace hillshade::reference
