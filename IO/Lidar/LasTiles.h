#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Grid/Box.h"
#include "IO/Lidar/LasCrs.h"

#include <bitset>

class vtkPolyData;

namespace hillshade::io {

/// Which points to keep.
struct PointChoice {
  std::bitset<256> classes;
  bool withheld = false;
};

/// Lidar files that make one cloud. Its Errors name the file at fault.
class LasTiles {
public:
  /// Reads the headers.
  explicit LasTiles(const std::vector<std::string>& paths);

  const LasCrs& Crs() const { return crs; }
  Index Count() const;

  /// Reads one of `pieces` shares, which in their order hold the points in the files' order.
  /// Returns false if abandoned.
  bool Read(int piece, int pieces, const PointChoice& choice, const Execution& execution,
            vtkPolyData* output) const;

private:
  struct Tile {
    std::string path;
    Index count;
    Index chunkSize;
    std::array<double, 3> scale;
    std::array<double, 3> offset;
  };
  struct Run;

  std::vector<Run> RunsOf(int piece, int pieces) const;
  bool Decode(std::vector<Run>& runs, const PointChoice& choice, const Execution& execution) const;
  bool Unpack(std::vector<Run>& runs, const Execution& execution, vtkPolyData* output) const;
  void RequireMemory(Index points) const;

  std::vector<Tile> tiles;
  LasCrs crs;
  bool hasColors = false;
  double freeMemory = 0;
};

} // namespace hillshade::io
