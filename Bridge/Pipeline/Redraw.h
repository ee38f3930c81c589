#pragma once

#include <vtkCommand.h>

#include <functional>

namespace hillshade {

/// A frame of a large file waits for all its tiles, unless somebody promises another frame. As it
/// starts, it invokes `Event` on its renderer, with this as the call data.
struct RedrawPromise {
  static constexpr unsigned long Event = vtkCommand::UserEvent + 0x4853;

  /// An observer that promises sets this. A frame that lacks tiles calls it, with a function that
  /// tells whether another would show more by now.
  std::function<void(std::function<bool()> isDue)> ask;
};

} // namespace hillshade
