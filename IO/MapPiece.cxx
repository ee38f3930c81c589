#include "IO/MapPiece.h"

#include "Bridge/Block.h"
#include "Bridge/FieldNames.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkMultiProcessController.h>
#include <vtkMultiProcessStream.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <cfloat>
#include <tuple>
#include <type_traits>

namespace hillshade::io {
namespace {

constexpr int MessageTag = 4853;

Box SamplesIn(const int extent[6], bool cells) {
  Box box = Box::OfExtent(extent);
  for (Index& count : box.count) {
    count -= cells && count > 1 ? 1 : 0;
  }
  return box;
}

void Place(vtkImageData* image, bool cells, MapPiece& piece) {
  piece.box = SamplesIn(image->GetExtent(), cells);
  const double centre = cells ? 0.5 : 0;
  image->TransformContinuousIndexToPhysicalPoint(centre, centre, image->GetExtent()[4],
                                                 piece.placement.origin.data());
  for (int axis = 0; axis < 2; ++axis) {
    for (int component = 0; component < 3; ++component) {
      piece.placement.steps[axis][component] =
          image->GetDirectionMatrix()->GetElement(component, axis) * image->GetSpacing()[axis];
    }
  }
}

void Place(vtkRectilinearGrid* grid, bool cells, MapPiece& piece) {
  piece.box = SamplesIn(grid->GetExtent(), cells);
  for (int axis = 0; axis < 2; ++axis) {
    vtkDataArray* nodes = axis == 0 ? grid->GetXCoordinates() : grid->GetYCoordinates();
    const Index next = nodes->GetNumberOfTuples() - piece.box.count[axis];
    for (Index index = 0; index < piece.box.count[axis]; ++index) {
      piece.coordinates[axis].push_back((nodes->GetTuple1(index) + nodes->GetTuple1(index + next)) /
                                        2);
    }
    piece.precision = nodes->GetDataType() == VTK_FLOAT ? FLT_EPSILON : piece.precision;
  }
}

/// Without values if there are no samples.
MapPiece PieceOf(vtkDataSet* data, const std::string& name, const int* wholeExtent) {
  MapPiece piece;
  if (data->GetNumberOfPoints() == 0) {
    return piece;
  }
  const bool cells = !data->GetPointData()->GetArray(name.c_str());
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    Place(image, cells, piece);
  } else if (auto* grid = vtkRectilinearGrid::SafeDownCast(data)) {
    Place(grid, cells, piece);
  } else {
    throw Error("a GeoTIFF holds an evenly spaced grid, and this data is a mesh or a curvilinear "
                "grid. Apply Resample To Image first.");
  }
  piece.whole = wholeExtent ? SamplesIn(wholeExtent, cells) : piece.box;
  if (piece.whole.count[2] > 1 || piece.placement.steps[0][2] != 0 ||
      piece.placement.steps[1][2] != 0) {
    throw Error("a GeoTIFF holds one horizontal layer. Extract one first.");
  }

  vtkDataSetAttributes* arrays =
      data->GetAttributes(cells ? vtkDataObject::CELL : vtkDataObject::POINT);
  vtkDataArray* values = arrays->GetArray(name.c_str());
  if (!values) {
    throw Error("the data has no array named '" + name + "'.");
  }
  const int components = values->GetNumberOfComponents();
  const bool colors =
      values->GetDataType() == VTK_UNSIGNED_CHAR && (components == 3 || components == 4);
  if ((components != 1 && !colors) || values->GetDataType() == VTK_BIT ||
      values->GetNumberOfTuples() != piece.box.Size()) {
    throw Error("the array '" + name +
                "' holds neither one number nor one colour for each sample.");
  }
  piece.values = values;
  piece.flags = arrays->GetArray(vtkDataSetAttributes::GhostArrayName());
  piece.hiddenBit =
      cells ? int{vtkDataSetAttributes::HIDDENCELL} : int{vtkDataSetAttributes::HIDDENPOINT};
  // ParaView's GDAL reader declares this for the band that it read.
  vtkDataArray* noData = data->GetFieldData()->GetArray(names::NoData);
  if (noData && noData->GetNumberOfTuples() > 0 && values == arrays->GetScalars()) {
    piece.noData = noData->GetComponent(0, 0);
  }
  piece.name = name;
  piece.unit = FieldText(data, names::UnitsOf(name));
  piece.crs = FieldText(data, names::Crs);
  piece.crs = piece.crs.empty() ? FieldText(data, names::Projection) : piece.crs;
  piece.axisUnit = FieldText(data, names::AxisUnits);
  return piece;
}

/// Numbers travel as doubles, because VTK's streams lack some integer types.
template <class Detail>
using Sent = std::conditional_t<std::is_arithmetic_v<std::decay_t<Detail>>, double, std::string>;

/// Calls `visit` on each number and text of a piece whose coordinates have their lengths.
template <class Visit>
void ForEachDetail(MapPiece& piece, const Visit& visit) {
  const auto each = [&](auto&... lists) {
    (std::for_each(lists.begin(), lists.end(), visit), ...);
  };
  each(piece.box.first, piece.box.count, piece.whole.first, piece.whole.count);
  each(piece.placement.origin, piece.placement.steps[0], piece.placement.steps[1]);
  each(piece.coordinates[0], piece.coordinates[1]);
  std::apply([&](auto&... details) { (visit(details), ...); },
             std::tie(piece.precision, piece.hiddenBit, piece.noData, piece.name, piece.unit,
                      piece.crs, piece.axisUnit));
}

void Send(MapPiece& piece, const std::string& problem, vtkMultiProcessController* ranks) {
  vtkMultiProcessStream message;
  message << problem << (piece.values ? piece.values->GetDataType() : VTK_VOID)
          << (piece.flags != nullptr);
  for (const auto& coordinates : piece.coordinates) {
    message << static_cast<int>(coordinates.size());
  }
  ForEachDetail(piece,
                [&](auto& detail) { message << static_cast<Sent<decltype(detail)>>(detail); });
  ranks->Send(message, 0, MessageTag);
  for (vtkDataArray* array : {piece.values.Get(), piece.flags.Get()}) {
    if (array) {
      ranks->Send(array, 0, MessageTag);
    }
  }
}

/// Sets `problem` if the sender had one.
MapPiece Receive(int rank, std::string& problem, vtkMultiProcessController* ranks) {
  vtkMultiProcessStream message;
  ranks->Receive(message, rank, MessageTag);
  std::string sendersProblem;
  int type = VTK_VOID;
  bool flagged = false;
  message >> sendersProblem >> type >> flagged;
  problem = problem.empty() ? sendersProblem : problem;
  MapPiece piece;
  for (auto& coordinates : piece.coordinates) {
    int count = 0;
    message >> count;
    coordinates.resize(count);
  }
  ForEachDetail(piece, [&](auto& detail) {
    Sent<decltype(detail)> sent{};
    message >> sent;
    detail = static_cast<std::decay_t<decltype(detail)>>(sent);
  });
  const auto receiveArray = [&](int arrayType) {
    auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(arrayType));
    ranks->Receive(array, rank, MessageTag);
    return array;
  };
  piece.values = type != VTK_VOID ? receiveArray(type) : nullptr;
  piece.flags = flagged ? receiveArray(VTK_UNSIGNED_CHAR) : nullptr;
  return piece;
}

} // namespace

std::vector<MapPiece> GatherMapPieces(vtkDataSet* data, const std::string& arrayName,
                                      const int* wholeExtent) {
  // A rank that has a problem still takes part, or the first would wait for ever.
  std::vector<MapPiece> pieces(1);
  std::string problem;
  try {
    pieces[0] = PieceOf(data, arrayName, wholeExtent);
  } catch (const Error& error) {
    problem = error.what();
  }
  auto* ranks = vtkMultiProcessController::GetGlobalController();
  if (ranks && ranks->GetLocalProcessId() > 0) {
    Send(pieces[0], problem, ranks);
    return {};
  }
  for (int rank = 1; ranks && rank < ranks->GetNumberOfProcesses(); ++rank) {
    pieces.push_back(Receive(rank, problem, ranks));
  }
  pieces.erase(std::remove_if(pieces.begin(), pieces.end(),
                              [](const MapPiece& piece) { return !piece.values; }),
               pieces.end());
  if (!problem.empty() || pieces.empty()) {
    throw Error(problem.empty() ? "there is no data." : problem);
  }
  return pieces;
}

} // namespace hillshade::io
