#include "Representations/Grid/LevelWindows.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/Shading.h"
#include "Core/Lod/FarShadows.h"

namespace hillshade {
namespace {

/// A window is 2^WindowBits tiles wide.
constexpr int WindowBits = 1;
/// In a window's own nodes: for slopes, and for shadows and horizons.
constexpr Index NarrowHalo = 1;
constexpr Index WideHalo = 128;
/// 100 MB of heights.
constexpr Index MostWindowNodes = 25'000'000;

/// The texels of 2^`bits` nodes that cover a tile, with their rim. Texel 0 starts at node 0.
Box TexelsUnder(const QuadKey& tile, const LevelShape& shape, int bits) {
  Box texels;
  for (int axis = 0; axis < 2; ++axis) {
    const auto texelAt = [&](double place) {
      return static_cast<Index>(std::floor(std::ldexp(shape.From(axis, place) + 0.5, -bits)));
    };
    const double start = StartOf(tile, axis);
    texels[axis] =
        Range{texelAt(start) - 1, texelAt(start + std::ldexp(1, tile.level + TileBits)) + 2} &
        Range{0, (shape.nodes[axis].Last() >> bits) + 1};
  }
  return texels;
}

} // namespace

LevelWindow::LevelWindow(std::shared_ptr<const Terrain> heights, const LevelShape& level)
    : colored{std::move(heights), nullptr, {}}, shape(level), nodes(*BoxOf(GetPart().block.nodes)),
      inWhole{&GetPart().surface.grid, {}, nodes.Moved(-nodes.columns.begin, -nodes.rows.begin)},
      tiles(GetPart().surface, inWhole) {}

void LevelWindow::PrepareRelief() {
  if (!relief) {
    const Grid& grid = GetPart().surface.grid;
    bounds.emplace(grid, grid, inWhole.first, Execution{ThreadCount(), {}});
    relief.emplace(grid, inWhole, bounds);
  }
}

double LevelWindow::HeightAt(const Point2& place) {
  PrepareRelief();
  const auto taps = [&](int axis) {
    const double node = shape.From(axis, place[axis]) - static_cast<double>(nodes[axis].begin);
    return AreaTaps(std::clamp(node, 0.0, static_cast<double>(nodes[axis].Size() - 1)),
                    nodes[axis].Size());
  };
  return Interpolate(taps(0), taps(1),
                     [&](Index i, Index j) { return relief->HeightAt(i, j) + relief->Datum(); })
      .OfKnown();
}

Interval LevelWindow::HeightsIn(const Point2& low, const Point2& high) {
  PrepareRelief();
  constexpr int bits = 5;
  const auto squareAt = [&](int axis, double place) {
    const auto cell = static_cast<Index>(std::floor(shape.From(axis, place))) - nodes[axis].begin;
    return std::max<Index>(0, std::min(cell, nodes[axis].Size() - 2)) >> bits;
  };
  Interval heights;
  for (Index y = squareAt(1, low[1]); y <= squareAt(1, high[1]); ++y) {
    for (Index x = squareAt(0, low[0]); x <= squareAt(0, high[0]); ++x) {
      heights.Include(bounds->Of(bits, x, y));
    }
  }
  return heights;
}

Paint LevelWindow::PaintLike(const Scene& scene, Paint paint) {
  if (scene.derived && !colored.derived && !missesDrape) {
    try {
      colored.derived = colored.terrain == scene.terrain
                            ? scene.derived
                            : std::make_shared<DerivedField>(
                                  scene.shading->input.AsCube().Input().Consumer(), colored.terrain,
                                  scene.derived->Chosen(), DrapeSampling::AtNodes);
    } catch (const Error&) {
      missesDrape = true; // any other fault has been found on the overview
    }
  }
  if (missesDrape) {
    return {{}, nullptr, paint.backdrop};
  }
  paint.values = colored.derived || paint.table
                     ? scene.shading->coloring.PaintFor(colored, GetPart()).values
                     : Field();
  return paint;
}

void LevelWindow::SetLook(const Scene& scene, Appearance look) {
  const Execution execution = {ThreadCount(), {}};
  look.paint = PaintLike(scene, look.paint);
  if (look.light && colored.terrain != scene.terrain) {
    Lighting& lighting = colored.terrain->GetLighting();
    lighting.Update(look.light->settings, scene.shading->settings.clock, execution);
    look.light->occlusion = lighting.On(GetPart()).occlusion;
    if (const std::uint8_t*& mask = look.light->occlusion.shadow; mask) {
      HeightSource& source = scene.terrain->Source();
      Sunlight sun = SunlightOf(look.light->settings);
      sun.suns =
          source.Location().Place(look.light->settings, scene.shading->settings.clock).suns.front();
      shadow = Buffer<std::uint8_t>(nodes.Size(), 0);
      std::copy_n(mask, nodes.Size(), shadow.Data());
      AddFarShadows(GetPart().surface, scene.terrain->Parts().front().surface.grid,
                    source.HeightRange(), sun, shadow.Data());
      mask = shadow.Data();
    }
  }
  tiles.SetLook(look, execution);
}

void LevelWindow::Prepare(int bits) {
  tiles.Prepare(bits, {ThreadCount(), {}});
}

void LevelWindow::Bake(Tile& tile, int bits) const {
  const Box texels = TexelsUnder(tile.key, shape, bits);
  for (int axis = 0; axis < 2; ++axis) {
    tile.layout.size[axis] = texels[axis].Size();
    tile.layout.edge[axis] =
        shape.PlaceOf(axis, static_cast<double>(texels[axis].begin << bits) - 0.5) -
        StartOf(tile.key, axis);
    tile.layout.step[axis] = std::ldexp(shape.step[axis], bits);
  }
  tile.pixels = Buffer<Rgba>(texels.Size());
  // Only the overview has texels of several nodes, and it starts at node 0.
  tiles.BakeTexels(bits, texels.Moved(-nodes.columns.begin, -nodes.rows.begin), tile.pixels.Data());
}

QuadKey LevelWindows::KeyOf(const QuadKey& tile) const {
  return tile.level >= Source().TopLevel()
             ? QuadKey{Source().TopLevel(), 0, 0}
             : QuadKey{tile.level, tile.x >> WindowBits, tile.y >> WindowBits};
}

void LevelWindows::Keep(const QuadKey& tile) {
  if (const auto found = entries.find(KeyOf(tile)); found != entries.end()) {
    found->second.lastFrame = frame;
  }
}

LevelWindows::Entry& LevelWindows::Find(const QuadKey& tile) {
  const QuadKey key = KeyOf(tile);
  const int level = key.level;
  const bool isOverview = level == Source().TopLevel();
  const bool occludes = appearance && appearance->light && appearance->light->occlusion;
  const Index halo = occludes || isOverview ? WideHalo : NarrowHalo;
  auto found = entries.find(key);
  if (found == entries.end() || found->second.halo < halo) {
    const LevelShape shape = Source().ShapeOf(level);
    const Box own = TexelsUnder({level + WindowBits, key.x, key.y}, shape, 0);
    auto window = std::make_unique<LevelWindow>(
        isOverview ? scene.terrain : Source().Window(level, own.Grown(halo)), shape);
    found = entries.insert_or_assign(key, Entry{std::move(window), halo}).first;
  }
  found->second.lastFrame = frame;
  return found->second;
}

bool LevelWindows::SetLook(const Appearance& look) {
  const bool changed = !appearance || !(look == *appearance);
  appearance = look;
  for (auto& [key, entry] : entries) {
    entry.hasLook = entry.hasLook && !changed;
  }
  return changed;
}

void LevelWindows::Bake(const std::vector<Tile*>& tiles) {
  const auto bitsOf = [&](const Tile* tile) {
    return std::max(0, tile->key.level - Source().TopLevel());
  };
  std::vector<const LevelWindow*> windows;
  for (const Tile* tile : tiles) {
    Entry& entry = Find(tile->key);
    if (!entry.hasLook) {
      Appearance look = *appearance;
      look.roughness =
          look.light ? Source().RoughnessOf(tile->key.level - bitsOf(tile), look.light->slopeFactor)
                     : 0;
      entry.window->SetLook(scene, look);
      entry.hasLook = true;
    }
    entry.window->Prepare(bitsOf(tile));
    windows.push_back(entry.window.get());
  }
  ParallelFor(static_cast<Index>(tiles.size()), Index{1} << (2 * TileBits), {ThreadCount(), {}},
              [&]() -> Worker {
                return [&](Index begin, Index end) {
                  for (Index index = begin; index < end; ++index) {
                    windows[index]->Bake(*tiles[index], bitsOf(tiles[index]));
                  }
                };
              });
}

void LevelWindows::Trim() {
  // The overview is held anyway.
  std::vector<std::pair<std::uint64_t, QuadKey>> byAge;
  Index held = 0;
  for (const auto& [key, entry] : entries) {
    if (key.level < Source().TopLevel()) {
      byAge.emplace_back(entry.lastFrame, key);
      held += entry.window->Nodes().Size();
    }
  }
  std::sort(byAge.begin(), byAge.end());
  for (const auto& [lastFrame, key] : byAge) {
    if (held > MostWindowNodes && lastFrame < frame) {
      held -= entries[key].window->Nodes().Size();
      entries.erase(key);
    }
  }
  ++frame;
}

} // namespace hillshade
