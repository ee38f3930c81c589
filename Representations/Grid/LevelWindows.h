#pragma once

#include "Bridge/Ranks/Threads.h"
#include "Core/Base/Backlog.h"
#include "Representations/Grid/LevelWindow.h"

#include <set>

namespace hillshade {

/// The windows of a scene's LevelSource, read and shaded when first needed and dropped when long
/// unused. A frame either waits for them, or makes do with coarser ones while another thread works.
class LevelWindows {
public:
  explicit LevelWindows(Scene shown);

  LevelSource& Source() const { return *scene.levels; }

  /// `look` is that of the overview. Returns whether the tiles baked so far are out of date.
  bool SetLook(const Appearance& look);

  /// Takes over the work that was done since the last frame, and drops old windows. Returns whether
  /// the heights given so far are out of date.
  bool BeginFrame(bool waitsForAll);

  /// The window that holds a square of the tiles' quadtree, or until then a coarser one. Valid
  /// until the next call of any other function.
  LevelWindow& Of(const QuadKey& tile);
  /// The same for heights that the caller keeps, until HasBetter is true of a tile over them.
  LevelWindow& ToSample(const QuadKey& tile);
  /// Names all the tiles of the frame.
  void Keep(const std::vector<QuadKey>& tiles);
  bool HasBetter(const QuadKey& tile) const;
  void Bake(const std::vector<Tile*>& tiles);

  /// Whether this frame has had all that it asked for.
  bool IsComplete() const;
  /// The result tells whether another frame would get more. It may outlive this.
  std::function<bool()> WatchForNews() const { return backlog.WatchForNews(); }

private:
  struct Entry {
    std::shared_ptr<LevelWindow> window;
    Index halo = 0;
    std::optional<LevelPicture> picture;
    /// The `lookCount` that the picture was made for.
    std::uint64_t look = 0;
    std::uint64_t lastFrame = 0;
    /// Lives as long as a task for this entry.
    std::weak_ptr<void> task;
  };
  /// Tells the pictures apart that a tile may be cut from: by level, and by look.
  using Origin = std::pair<int, std::uint64_t>;

  Index Halo(int level) const;
  Entry& Use(const QuadKey& key);
  bool IsShaded(const Entry& entry) const { return entry.picture && entry.look == lookCount; }
  /// The finest window over a tile that has a picture; null for the overview.
  const Entry* BestPicture(const QuadKey& tile, Origin& origin) const;

  Backlog::Task TaskToRead(const QuadKey& key);
  Backlog::Task TaskToShade(const QuadKey& key);
  /// Starts the next step for each of those windows, coarse ones first.
  void Dispatch(const std::set<QuadKey>& keys, bool forPictures);
  void AskForPictures(const std::vector<QuadKey>& tiles);
  void Trim();

  Scene scene;
  LevelWindow overview;
  std::optional<Appearance> appearance;
  std::uint64_t lookCount = 0;
  /// What tasks read from, and only they. It is made with the first.
  std::unique_ptr<LevelSource> twin;
  std::map<QuadKey, Entry> entries;
  std::uint64_t frame = 0;

  bool waits = true;
  /// Whether this frame has had anything read.
  bool reads = false;
  /// A frame that does not wait for all still waits for quick work, until then.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// The windows for which coarser heights were given, in this frame.
  std::set<QuadKey> lackingHeights;
  /// The tiles that were baked from something else than their own picture.
  std::map<QuadKey, Origin> provisional;
  /// The tiles whose heights were sampled from a coarser window, and those of this frame for which
  /// their own is now there.
  std::set<QuadKey> sampledCoarsely;
  std::set<QuadKey> toResample;
  std::vector<QuadKey> inFrame;
  /// Last, so that its thread ends first.
  Backlog backlog{ThreadCount()};
};

} // namespace hillshade
