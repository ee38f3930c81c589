#pragma once

// What differs between the versions of VTK and GDAL. No other file tests those.
#include <vtkAbstractArray.h>
#include <vtkVersionMacros.h>

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 4, 0)
#define HILLSHADE_OPENGL_HEADER <vtk_glad.h>
#else
#define HILLSHADE_OPENGL_HEADER <vtk_glew.h>
#endif

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0)
#include <vtkCellTypeUtilities.h>
#else
#include <vtkCellTypes.h>
#endif

// The templates spare this header those of the classes that they take.
namespace hillshade {

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0)
using CellTypes = vtkCellTypeUtilities;
constexpr int ArrayByComponent = vtkArrayTypes::VTK_SOA_DATA_ARRAY;

template <class UnstructuredGrid>
auto* CellTypesOf(UnstructuredGrid* grid) {
  return grid->GetCellTypes();
}
#else
using CellTypes = vtkCellTypes;
constexpr int ArrayByComponent = vtkAbstractArray::SoADataArrayTemplate;

template <class UnstructuredGrid>
auto* CellTypesOf(UnstructuredGrid* grid) {
  return grid->GetCellTypesArray();
}
#endif

/// Null if the band of a VRT has none. GDAL 3.10 has the first of these lists, and 3.13 the second.
template <class SourcedBand>
auto FirstSourceOf(const SourcedBand& band) -> decltype(&*band.papoSources[0]) {
  return band.nSources == 0 ? nullptr : band.papoSources[0];
}

template <class SourcedBand>
auto FirstSourceOf(const SourcedBand& band) -> decltype(&*band.m_papoSources[0]) {
  return band.m_papoSources.empty() ? nullptr : band.m_papoSources[0].get();
}

} // namespace hillshade
