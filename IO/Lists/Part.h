#pragma once

#include "IO/Raster/Raster.h"

#include <functional>

namespace hillshade::io {

/// A fault of one file in a list.
struct FileError : Error {
  FileError(std::string name, const std::string& cause) : Error(cause), file(std::move(name)) {}
  std::string file;
};

/// Runs `work`, and names `file` in its faults, unless they already name one.
template <class Work>
auto OnFile(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const FileError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw FileError(file, error.what());
  }
}

/// One file of a list, which is opened only while it is read.
struct Part {
  std::string file;
  RasterInfo info;
  std::function<std::unique_ptr<Raster>()> open;
  /// The x and y of the corners of its cells, or of its corner nodes if it is not evenly spaced.
  std::array<std::array<double, 4>, 2> corners{};
  /// Parts in one CRS share this number.
  std::size_t system = 0;
};

/// A part at one of its own time steps.
struct Use {
  std::size_t part = 0;
  Index step = 0;
};

/// For each time step, the parts that give its values. Where they overlap, the first counts.
using Steps = std::vector<std::vector<Use>>;

} // namespace hillshade::io
