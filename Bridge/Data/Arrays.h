#pragma once

#include "Core/Base/Field.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

namespace hillshade {

/// A view of all the tuples of `array`, as one row. Throws for bit arrays. The array is never
/// changed: if it computes its values or stores its components apart, the field holds a copy.
Field FieldOf(vtkDataArray* array);

/// An uninitialised array of a VTK_* type, in huge pages. If it has one component or four bytes,
/// its ranges are found by Core's vector code: ParaView asks for them after every update, and VTK's
/// own scan costs more than the shading.
vtkSmartPointer<vtkDataArray> NewArray(const char* name, int dataType, int components,
                                       Index tuples);

/// A NewArray with a copy of `tuples`, each of which holds `components` values of that type.
template <class Tuple>
vtkSmartPointer<vtkDataArray> ArrayOfTuples(const char* name, int dataType, int components,
                                            const std::vector<Tuple>& tuples) {
  auto array = NewArray(name, dataType, components, static_cast<Index>(tuples.size()));
  std::copy(tuples.begin(), tuples.end(), static_cast<Tuple*>(array->GetVoidPointer(0)));
  return array;
}

/// Makes one output array after another, in the same memory whenever nothing else holds it,
/// because fresh pages are slow.
class ArrayRecycler {
public:
  ArrayRecycler() = default;
  ArrayRecycler(const ArrayRecycler&) = delete;
  ArrayRecycler& operator=(const ArrayRecycler&) = delete;
  ~ArrayRecycler();

  /// As NewArray.
  vtkSmartPointer<vtkDataArray> Next(const char* name, int dataType, int components, Index tuples);

private:
  void* memory = nullptr;
  std::size_t size = 0;
};

} // namespace hillshade
