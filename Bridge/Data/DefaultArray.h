#pragma once

class vtkDataArray;
class vtkDataSet;

namespace hillshade {

struct FoundArray {
  vtkDataArray* array = nullptr;
  bool onCells = false;
};

/// What an array must be to be taken by default.
enum class Suits { Heights, AnyNamedArray };

/// The array to use where the user names none: the active scalars of the points or of the cells,
/// else the first array of either. VTK's own, such as vtkGhostType, are passed over.
FoundArray DefaultArray(vtkDataSet* data, Suits use);

} // namespace hillshade
