#pragma once

#include "Bridge/Data/Cells.h"
#include "Bridge/Data/ReaderNotes.h"
#include "Bridge/Data/Voids.h"
#include "Core/Mesh/Mesh.h"

#include <map>
#include <string>

namespace hillshade {

/// An array by name. If it is not on the points, or the cells, as stated, it is looked for on the
/// other.
struct ArrayChoice {
  std::string name;
  bool onCells = false;

  /// From the last two elements of an array-selection property. These do not go to
  /// SetInputArrayToProcess, which makes ParaView copy the input anew for every update, and smear
  /// cell data onto the points if the association is not given.
  static ArrayChoice FromProperty(int association, const char* name);
  bool operator==(const ArrayChoice& other) const {
    return name == other.name && onCells == other.onCells;
  }
};

/// One layer of a cube, by its place in the extent.
struct Slice {
  int axis = 2;
  int index = 0;

  bool IsSection() const { return axis != 2; }
  bool operator==(const Slice& other) const { return axis == other.axis && index == other.index; }
};

/// What to take from a dataset.
struct InputSelection {
  /// No name stands for the active scalars, else the first scalar array.
  ArrayChoice elevation;
  GroundSettings ground;
  std::optional<Slice> slice;
  /// Lets a grid of colours alone pass as level ground, and points without a surface as a cloud.
  bool heightsOptional = false;
  std::shared_ptr<const ReaderNotes> notes;
  /// Those of a larger whole, in place of a search. Left out of ==, as they follow from the rest.
  std::optional<Voids> voids = {};

  bool operator==(const InputSelection& other) const {
    return elevation == other.elevation && ground == other.ground && slice == other.slice &&
           notes == other.notes;
  }
};

/// Where a grid lies in its dataset and in the world.
struct GridOrientation {
  /// The dataset's index axes that are the grid's columns and rows, and the remaining one.
  std::array<int, 3> indexAxes = {0, 1, 2};
  MeshFrame frame;
  /// The grid's coordinate along the up axis.
  double level = 0;
};

/// One dataset as Core sees it: a grid or a mesh. Its fields point into arrays that it keeps alive.
class Block {
public:
  /// Throws an Error that says what to do if the dataset cannot be shaded.
  Block(vtkDataSet* input, const InputSelection& selection);
  /// The points of any dataset, as a cloud.
  explicit Block(vtkDataSet* input);

  /// A field with a value per node. `component` is -1 for the magnitude of a vector.
  Field FieldNamed(const ArrayChoice& choice, int component) const;

  /// The same with a value per cell, if it is a cell array of a mesh whose nodes are its points;
  /// else empty. No name stands for the elevation.
  Field CellField(const ArrayChoice& choice, int component) const;

  /// Views a grid as a curvilinear one from now on.
  void BecomeMesh();

  bool HasArray(const std::string& name) const;
  Index Size() const;
  /// A mesh has one row.
  Index Rows() const { return grid ? grid->rows.Size() : 1; }
  Index Columns() const { return Size() / Rows(); }

  /// `source` is a shallow copy of the input. `nodes` has the heights on its points: it is
  /// `source`, or the grid of its cell centres.
  vtkSmartPointer<vtkDataSet> source;
  vtkSmartPointer<vtkDataSet> nodes;
  /// The array that was found; it has no name if there is none.
  ArrayChoice elevation;
  Georeference declared;
  std::array<std::string, 3> axisNames;
  std::array<std::string, 3> axisUnits;
  /// Whether the array is declared to be in a unit that is not a length, such as K.
  bool holdsOtherQuantity = false;
  bool holdsDepths = false;

  std::optional<Grid> grid;
  GridOrientation orientation;
  Mesh mesh;

private:
  Field Adapt(vtkDataArray* array, bool onCells, int component, std::vector<double> noData) const;
  vtkDataArray* Keep(vtkSmartPointer<vtkDataArray> array) const;
  void MakeCloud(const Field& values);
  void MakeMesh(const Field& heights);
  /// For a mesh whose only heights are its z.
  void HidePointsAt(const std::vector<double>& noData);
  void ReadGeoreference();
  std::vector<double> ReaderNoData(const std::string& array) const;

  std::shared_ptr<const ReaderNotes> notes;
  Layout layout;
  vtkSmartPointer<vtkDataArray> hidden;
  mutable std::vector<vtkSmartPointer<vtkDataArray>> derived;
  mutable std::map<std::pair<std::string, int>, Field> cellFields;
};

/// What to say about a cube on a curvilinear grid.
extern const char* const CurvedCubeMessage;

/// A string of the field data, or nothing.
std::string FieldText(vtkDataObject* data, const std::string& name, Index index = 0);

/// The CRS of the field data, as WKT or else as a PROJ string; or nothing.
std::string CrsText(vtkDataObject* data);

} // namespace hillshade
