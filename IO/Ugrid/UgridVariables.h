#pragma once

#include "Core/Base/Types.h"
#include "IO/NetCdf/NetCdfAxes.h"

class vtkDataSet;

namespace hillshade::io {

/// The variables of a UGRID file that have a number for each node or each face of its first mesh,
/// perhaps for each time. Their dimensions tell which, since many files do not say.
class UgridVariables {
public:
  /// Throws Error unless the file is local and has a 2-D mesh.
  explicit UgridVariables(const std::string& fileName);

  bool Empty() const { return variables.empty(); }

  /// Adds them unpacked, with NaN where missing, and makes the terrain the active scalars.
  void AddTo(vtkDataSet* mesh, std::size_t timeStep) const;

private:
  struct Variable {
    NetCdfVariable values;
    bool onFaces;
  };

  void AddPlace(vtkDataSet* mesh) const;

  std::shared_ptr<GDALDataset> file;
  NetCdfVariable nodeX;
  NetCdfVariable times;
  /// The terrain is the first.
  std::vector<Variable> variables;
};

} // namespace hillshade::io
