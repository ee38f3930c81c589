#pragma once

#include "IO/Lists/Part.h"

namespace hillshade::io {

/// The parts in each place, which follow each other in time.
using Groups = std::vector<std::vector<std::size_t>>;

struct Timeline {
  TimeAxis time;
  Steps steps;
  std::vector<std::string> notes;
};

/// Orders the parts by their own times if those tell them apart, and otherwise as they are listed.
/// A part that is alone in its place and has no times is in every step. Throws FileError.
Timeline TimelineOf(const std::vector<Part>& parts, const Groups& groups);

} // namespace hillshade::io
