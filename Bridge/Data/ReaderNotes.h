#pragma once

#include <vtkType.h>

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

class vtkAlgorithm;

namespace hillshade {

/// What ParaView's NetCDF reader leaves in the file: by default it passes fill values on as data,
/// and it drops the names and units of the axes.
struct ReaderNotes {
  struct Variable {
    std::vector<double> noData;
    bool isDepth = false;
    /// For x, y and z; empty if a filter may have moved the points since.
    std::array<std::string, 3> axisNames;
    std::array<std::string, 3> axisUnits;
    std::string zPositive;
  };
  std::map<std::string, Variable> variables;

  /// When the pipeline above was last edited.
  vtkMTimeType editTime = 0;

  /// The notes on the reader above a port of `consumer`, which are `known` if those still hold;
  /// null if there is no such reader.
  static std::shared_ptr<const ReaderNotes>
  Above(vtkAlgorithm* consumer, const std::shared_ptr<const ReaderNotes>& known, int port = 0);
};

} // namespace hillshade
