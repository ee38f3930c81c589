#pragma once

#include "Core/Base/Types.h"

#include <functional>

namespace hillshade {

struct Execution {
  int threads = 1;
  /// Called on the caller's thread with the fraction done. Returning false abandons the work.
  std::function<bool(double)> progress;

  /// For one of `count` equal stages of the work.
  Execution Share(Index stage, Index count) const {
    return {threads, [whole = progress, stage, count](double fraction) {
              return !whole ||
                     whole((static_cast<double>(stage) + fraction) / static_cast<double>(count));
            }};
  }
};

/// Does the items [begin, end).
using Worker = std::function<void(Index begin, Index end)>;

/// Shares out `count` items, each worth about `nodesPerItem` grid nodes of work. Each thread makes
/// one worker, which may own scratch memory. Returns false if the work was abandoned.
bool ParallelFor(Index count, Index nodesPerItem, const Execution& execution,
                 const std::function<Worker()>& makeWorker);

} // namespace hillshade
