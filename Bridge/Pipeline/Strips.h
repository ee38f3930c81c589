#pragma once

#include "Bridge/Data/Cells.h"

class vtkAlgorithm;

namespace hillshade {

bool HasInput(vtkAlgorithm* algorithm);

/// Updates an algorithm's input now, outside a pipeline pass, with the request that it holds.
/// All ranks call it together, and throw if it fails on any.
vtkDataObject* UpdateInput(vtkAlgorithm* consumer);

/// An algorithm's input, when that is an image too large to hold, taken some whole rows at a time.
/// Rows are numbered as in the extent.
class Strips {
public:
  /// Nothing if the input is small, is in memory already, is shared among ranks, or passes through
  /// a filter that might treat a part unlike the whole. Its information must be up to date.
  static std::optional<Strips> Of(vtkAlgorithm* consumer);

  const Extent& Whole() const { return whole; }
  Index FirstRow() const { return whole[2]; }
  Index LastRow() const { return whole[3]; }
  /// How many rows to take at once.
  Index Rows() const;

  /// The most rows around a strip that its result may depend on.
  Index WidestMargin() const { return 8 * Rows(); }

  /// The rows that exist between two, inclusive.
  Extent Between(Index first, Index last) const;
  void Request(Index first, Index last) const;
  /// Gives at least those rows, or throws.
  vtkDataSet* Fetch(Index first, Index last) const;

  /// Frees the last strip, all the way upstream, and lets the next update be a whole one.
  void Finish() const;

private:
  Strips(vtkAlgorithm* algorithm, const Extent& extent) : consumer(algorithm), whole(extent) {}

  vtkAlgorithm* consumer;
  Extent whole;
};

/// Keeps only those rows of an image, with its point and cell arrays.
void KeepRows(vtkDataSet* image, Index first, Index last);

} // namespace hillshade
