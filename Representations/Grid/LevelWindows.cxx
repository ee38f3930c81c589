#include "Representations/Grid/LevelWindows.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Shading.h"
#include "Bridge/Shade/StyleMeasures.h"

namespace hillshade {
namespace {

/// A window is 2^WindowBits tiles wide.
constexpr int WindowBits = 1;
/// In a window's own nodes: for slopes, and for shadows and horizons.
constexpr Index NarrowHalo = 1;
constexpr Index WideHalo = 128;
/// For the smooth ground under a finer drape.
constexpr Index SplineHalo = CubicTaps::Reach + 2;
/// 160 MB of heights and pixels.
constexpr Index MostWindowNodes = 20'000'000;
/// Enough to relight a screen, so that it does not change in patches.
constexpr std::chrono::milliseconds Patience{40};

QuadKey Above(const QuadKey& square, int levels) {
  return {square.level + levels, square.x >> levels, square.y >> levels};
}

QuadKey WindowOver(const QuadKey& tile) {
  return {tile.level, tile.x >> WindowBits, tile.y >> WindowBits};
}

Box OwnNodesOf(const QuadKey& window, const LevelShape& shape) {
  return TexelsUnder({window.level + WindowBits, window.x, window.y}, shape, 0);
}

std::vector<QuadKey> TilesOf(const QuadKey& window, const Box& nodes) {
  std::vector<QuadKey> tiles;
  for (Index y = window.y << WindowBits; y < (window.y + 1) << WindowBits; ++y) {
    for (Index x = window.x << WindowBits; x < (window.x + 1) << WindowBits; ++x) {
      const QuadKey tile = {window.level, x, y};
      if (StartOf(tile, 0) < static_cast<double>(nodes.columns.Last()) &&
          StartOf(tile, 1) < static_cast<double>(nodes.rows.Last())) {
        tiles.push_back(tile);
      }
    }
  }
  return tiles;
}

} // namespace

LevelWindows::LevelWindows(Scene shown)
    : scene(std::move(shown)), overview(scene.terrain, Source().ShapeOf(Source().TopLevel())) {}

Index LevelWindows::Halo(int level) const {
  const Light* light = appearance && appearance->light ? &*appearance->light : nullptr;
  if (!light || !(light->masks || light->settings.generalization > 0)) {
    return level < 0 ? SplineHalo : NarrowHalo;
  }
  return std::max(WideHalo, ReachOfStyle(light->settings, Source(), std::max(0, level)));
}

LevelWindows::Entry& LevelWindows::Use(const QuadKey& key) {
  Entry& entry = entries[key];
  entry.lastFrame = frame;
  return entry;
}

bool LevelWindows::SetLook(const Appearance& look) {
  const bool changed = !appearance || !(look == *appearance);
  appearance = look;
  if (changed) {
    ++lookCount;
    provisional.clear();
  }
  return changed;
}

Backlog::Task LevelWindows::TaskToRead(const QuadKey& key) {
  twin = twin ? std::move(twin) : Source().Twin();
  const auto read = std::make_shared<std::shared_ptr<LevelWindow>>();
  Use(key).task = read;
  return {[key, read, halo = Halo(key.level), source = twin.get(),
           drape = key.level < 0 ? scene.derived->Fine() : nullptr](const Execution& execution) {
            const Alone alone;
            const int level = std::max(0, key.level);
            const LevelShape& shape = source->ShapeOf(level);
            *read = std::make_shared<LevelWindow>(
                source->Window(level, OwnNodesOf(key, shape).Grown(halo), execution), shape);
            if (drape) {
              (*read)->Subdivide(*drape, TilesOf(key, shape.nodes));
            }
          },
          [this, key, read, halo = Halo(key.level)] {
            entries[key].window = *read;
            entries[key].halo = halo;
          }};
}

Backlog::Task LevelWindows::TaskToShade(const QuadKey& key) {
  Entry& entry = Use(key);
  const auto picture = std::make_shared<LevelPicture>();
  entry.task = picture;
  return {
      [key, picture, look = *appearance, window = entry.window, whole = ColoredTerrain(scene),
       painting = scene.shading->coloring.PaintingOf(scene), clock = scene.shading->settings.clock,
       source = twin.get()](const Execution& execution) mutable {
        const Alone alone;
        look.paint = window->PaintLike(whole, painting, look.paint);
        look.roughness =
            look.light ? source->RoughnessOf(std::max(0, key.level), look.light->slopeFactor) : 0;
        *picture = window->Shade(OwnNodesOf(key, window->Shape()), look, clock, *source, execution);
      },
      [this, key, picture, count = lookCount] {
        entries[key].picture = std::move(*picture);
        entries[key].look = count;
      }};
}

bool LevelWindows::BeginFrame(bool waitsForAll) {
  waits = waitsForAll;
  inFrame.clear();
  toResample.clear();
  backlog.Withdraw();
  if (waits) {
    backlog.Wait();
  }
  backlog.Finish();
  Trim();
  reads = false;
  deadline.reset();
  return !std::exchange(lackingHeights, {}).empty();
}

void LevelWindows::Dispatch(const std::set<QuadKey>& keys, bool forPictures) {
  const bool inBackground = !waits && Source().Reader()->ReadsOnAnyThread() &&
                            (!scene.derived || scene.derived->ReadsOnAnyThread());
  const auto start = [&](const Backlog::Task& task) {
    deadline = deadline.value_or(std::chrono::steady_clock::now() + Patience);
    if (inBackground) {
      backlog.Post(task);
    } else {
      task.work({ThreadCount(), {}});
      task.finish();
    }
  };
  const auto isFree = [&](const Entry& entry) {
    // Without a thread, a frame does at least one task, and then what there is time for.
    return entry.task.expired() &&
           (waits || inBackground || !deadline || std::chrono::steady_clock::now() < deadline);
  };
  const auto isRead = [&](const Entry& entry, int level) {
    return entry.window && (!forPictures || entry.halo >= Halo(level));
  };
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
    const Entry& entry = Use(*key);
    if (!isRead(entry, key->level) && isFree(entry)) {
      start(TaskToRead(*key));
      reads = true;
    }
    if (forPictures && isRead(entry, key->level) && !IsShaded(entry) && isFree(entry)) {
      start(TaskToShade(*key));
    }
  }
}

LevelWindow& LevelWindows::Of(const QuadKey& tile) {
  for (QuadKey key = WindowOver(tile); key.level < Source().TopLevel(); key = Above(key, 1)) {
    if (waits) {
      Dispatch({key}, false);
    }
    if (const Entry& entry = Use(key); entry.window) {
      return *entry.window;
    }
    lackingHeights.insert(key);
  }
  return overview;
}

LevelWindow& LevelWindows::ToSample(const QuadKey& tile) {
  LevelWindow& window = Of(tile);
  if (tile.level < Source().TopLevel() && !Use(WindowOver(tile)).window) {
    sampledCoarsely.insert(tile);
  } else {
    sampledCoarsely.erase(tile);
  }
  return window;
}

const LevelWindows::Entry* LevelWindows::BestPicture(const QuadKey& tile, Origin& origin) const {
  for (QuadKey key = WindowOver(tile); key.level < Source().TopLevel(); key = Above(key, 1)) {
    // For a moment, the last look is better than a blur.
    if (const auto found = entries.find(key); found != entries.end() && found->second.picture) {
      origin = {key.level, found->second.look};
      return &found->second;
    }
  }
  origin = {std::max(tile.level, Source().TopLevel()), lookCount};
  return nullptr;
}

void LevelWindows::AskForPictures(const std::vector<QuadKey>& tiles) {
  // Costs a sixteenth more, and is soon there.
  constexpr int preview = 2;
  std::set<QuadKey> keys;
  for (const QuadKey& tile : tiles) {
    Origin origin;
    BestPicture(tile, origin);
    Use(Above(WindowOver(tile), origin.first - tile.level));
    if (tile.level < Source().TopLevel()) {
      keys.insert(WindowOver(tile));
    }
    if (!waits && origin.first > tile.level + preview) {
      keys.insert(Above(WindowOver(tile), preview));
    }
  }
  Dispatch(keys, true);
}

void LevelWindows::Keep(const std::vector<QuadKey>& tiles) {
  inFrame = tiles;
  std::vector<QuadKey> unfinished;
  for (const QuadKey& tile : tiles) {
    Use(WindowOver(tile));
    if (!waits && provisional.count(tile) > 0) {
      unfinished.push_back(tile);
    }
    if (const QuadKey sampled = Above(tile, std::max(0, -tile.level));
        sampledCoarsely.count(sampled) > 0) {
      if (waits || Use(WindowOver(sampled)).window) {
        toResample.insert(tile);
      } else {
        lackingHeights.insert(WindowOver(sampled));
      }
    }
  }
  for (const QuadKey& tile : toResample) {
    sampledCoarsely.erase(Above(tile, std::max(0, -tile.level)));
  }
  AskForPictures(unfinished);
  Dispatch(lackingHeights, false);
}

bool LevelWindows::HasBetter(const QuadKey& tile) const {
  if (toResample.count(tile) > 0) {
    return true;
  }
  const auto found = provisional.find(tile);
  if (found == provisional.end()) {
    return false;
  }
  Origin best;
  BestPicture(tile, best);
  return waits || best != found->second;
}

void LevelWindows::Bake(const std::vector<Tile*>& tiles) {
  std::vector<QuadKey> keys(tiles.size());
  std::transform(tiles.begin(), tiles.end(), keys.begin(), [](Tile* tile) { return tile->key; });
  AskForPictures(keys);
  if (deadline && !reads) {
    backlog.WaitUntil(*deadline);
    backlog.Finish();
  }
  std::vector<Tile*> fromOverview;
  for (Tile* tile : tiles) {
    Origin origin;
    if (const Entry* entry = BestPicture(tile->key, origin)) {
      entry->picture->CutOut(*tile);
    } else {
      fromOverview.push_back(tile);
    }
    if (origin == Origin(tile->key.level, lookCount)) {
      provisional.erase(tile->key);
    } else {
      provisional[tile->key] = origin;
    }
  }
  if (!fromOverview.empty()) {
    Appearance look = *appearance;
    const int top = Source().TopLevel();
    look.roughness = look.light ? Source().RoughnessOf(top, look.light->slopeFactor) : 0;
    overview.SetLook(look);
    overview.Bake(fromOverview, top);
  }
}

bool LevelWindows::IsComplete() const {
  return lackingHeights.empty() &&
         std::none_of(inFrame.begin(), inFrame.end(),
                      [&](const QuadKey& tile) { return provisional.count(tile) > 0; });
}

/// Keeps the windows of the last frame.
void LevelWindows::Trim() {
  const auto sizeOf = [](const Entry& entry) {
    // A texel with its samples of a drape takes twice the memory of a node.
    const auto tiles = static_cast<Index>(entry.picture ? entry.picture->fineTiles.size() : 0);
    return (entry.window ? entry.window->Nodes().Size() : 0) + (tiles << (2 * TileBits + 1));
  };
  std::vector<std::pair<std::uint64_t, QuadKey>> byAge;
  Index held = 0;
  for (const auto& [key, entry] : entries) {
    byAge.emplace_back(entry.lastFrame, key);
    held += sizeOf(entry);
  }
  std::sort(byAge.begin(), byAge.end());
  for (const auto& [lastFrame, key] : byAge) {
    const Entry& entry = entries[key];
    if ((held > MostWindowNodes || !entry.window) && lastFrame < frame && entry.task.expired()) {
      held -= sizeOf(entry);
      entries.erase(key);
    }
  }
  ++frame;
}

} // namespace hillshade
