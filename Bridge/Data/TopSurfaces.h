#pragma once

#include "Bridge/Data/Terrain.h"

namespace hillshade {

/// The arrays by which a top surface names the points and the cells of its volume.
constexpr const char* VolumePointIds = "vtkOriginalPointIds";
constexpr const char* VolumeCellIds = "vtkOriginalCellIds";

/// Whether `data` is an unstructured grid with cells of dimension 3.
bool IsVolumeMesh(vtkDataSet* data);

/// The datasets, with each volume mesh replaced by the faces of its boundary that look up and that
/// no other block or rank covers. A volume of lit points stays, if clouds are allowed. Collective.
std::vector<vtkSmartPointer<vtkDataSet>> TopSurfacesOf(const std::vector<vtkDataSet*>& datasets,
                                                       const InputSelection& selection);

/// Whether TopSurfacesOf made `data`, or what it is a copy of.
bool IsTopSurface(vtkDataSet* data);
/// Whether any of this rank's parts is one.
bool HasTopSurface(const Terrain& terrain);

} // namespace hillshade
