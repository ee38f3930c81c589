#pragma once

#include "Bridge/Data/Extents.h"

#include <vtkDataArray.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkSmartPointer.h>

#include <functional>

namespace hillshade {

/// The flags of a cell that is not there: blanked, or replaced by a finer level of an AMR set.
constexpr std::uint8_t UnseenCell =
    vtkDataSetAttributes::HIDDENCELL | vtkDataSetAttributes::REFINEDCELL;

using CellVisitor = std::function<void(Index cell, int type, const Index* points, Index count)>;

/// Reads the connectivity directly, since a VTK call per cell costs more than all the shading.
/// The cells of a structured grid come as VTK_PIXEL or VTK_VOXEL.
void ForEachCell(vtkDataSet* data, const CellVisitor& visit);

/// Visits the polygons of the two-dimensional cells, with their corners in order around them.
void ForEachFace(vtkDataSet* data,
                 const std::function<void(Index cell, const Index* corners, Index count)>& visit);

/// That of the highest; 0 for polygonal data without faces.
int DimensionOfCells(vtkDataSet* data);

/// Means of a cell field at the points, or the reverse, leaving out missing values.
vtkSmartPointer<vtkDataArray> Average(vtkDataSet* data, const Field& field, bool toPoints);

/// The point flags of `data`, with HIDDENPOINT also on the points whose cells are all hidden.
/// Null if nothing is hidden.
vtkSmartPointer<vtkDataArray> HiddenPoints(vtkDataSet* data);

/// Numbers that change with the points, the cells or the flags of `data`, but not with its values.
std::vector<vtkMTimeType> GeometryTimes(vtkDataSet* data);

} // namespace hillshade
