#include "Representations/Placed/FeatureDrawing.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Placing/RecordReader.h"
#include "Bridge/Ranks/Cluster.h"

#include <cpl_string.h>
#include <vtkAppendPolyData.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkMatrix4x4.h>
#include <vtkMultiProcessController.h>
#include <vtkPointData.h>
#include <vtkProperty.h>

namespace hillshade {
namespace {

using Kind = FeatureActor::Kind;

/// Null if there is none; `onCells` tells where it is.
vtkAbstractArray* LabelArrayOf(vtkPolyData* features, const std::string& name, bool& onCells) {
  const std::vector<std::string> wanted =
      name == names::DefaultArray ? std::vector<std::string>{"name", "label"} : std::vector{name};
  for (const std::string& each : wanted) {
    for (const int association : {vtkDataObject::POINT, vtkDataObject::CELL}) {
      vtkDataSetAttributes* arrays = features->GetAttributes(association);
      onCells = association == vtkDataObject::CELL;
      for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
        const char* own = arrays->GetArrayName(index);
        if (own && (name == names::DefaultArray ? EQUAL(own, each.c_str()) : each == own)) {
          return arrays->GetAbstractArray(index);
        }
      }
    }
  }
  return nullptr;
}

std::string LabelAt(vtkAbstractArray* array, Index tuple) {
  if (auto* numbers = vtkDataArray::SafeDownCast(array)) {
    const double value = numbers->GetComponent(tuple, 0);
    const int digits = value == std::round(value) ? 15 : 6;
    return std::isnan(value) ? "" : CPLSPrintf("%.*g", digits, value);
  }
  // A description of many pages would not fit a texture.
  constexpr std::size_t longest = 200;
  std::string text = array->GetVariantValue(tuple * array->GetNumberOfComponents()).ToString();
  text = AsUtf8(text, "ISO-8859-1");
  std::size_t end = std::min(text.size(), longest);
  while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) {
    --end;
  }
  return CPLString(text.substr(0, end)).Trim();
}

} // namespace

vtkSmartPointer<vtkPolyData> FeaturesOfAllRanks(vtkPolyData* mine) {
  auto all = vtkSmartPointer<vtkPolyData>::New();
  all->ShallowCopy(mine);
  if (RankCount() > 1) {
    std::vector<vtkSmartPointer<vtkDataObject>> pieces;
    vtkMultiProcessController::GetGlobalController()->AllGather(all, pieces);
    const vtkNew<vtkAppendPolyData> append;
    for (vtkDataObject* piece : pieces) {
      append->AddInputData(vtkPolyData::SafeDownCast(piece));
    }
    append->Update();
    all->ShallowCopy(append->GetOutput());
    all->GetFieldData()->ShallowCopy(mine->GetFieldData());
  }
  return all;
}

FeatureDrawing::FeatureDrawing()
    : actors({FeatureActor::Of(Kind::Areas), FeatureActor::Of(Kind::Lines),
              FeatureActor::Of(Kind::Markers)}) {
  Split();
}

std::vector<vtkProp*> FeatureDrawing::Props() const {
  return {actors[0], actors[1], actors[2], labels};
}

void FeatureDrawing::SetFeatures(vtkPolyData* wanted, const PlacedOn& on, const Stance& stance) {
  const vtkMTimeType time = wanted ? wanted->GetMTime() : 0;
  const bool changed = wanted != features || time != featuresTime;
  if (changed) {
    features = wanted;
    featuresTime = time;
    placed = on;
    labels->skyline = placed.skyline;
    Split();
  }
  if (changed || !(stance == labels->stance)) {
    labels->stance = stance;
    Lift();
  }
}

void FeatureDrawing::Split() {
  Index first = 0;
  for (const Kind kind : {Kind::Markers, Kind::Lines, Kind::Areas}) {
    const auto part = parts[static_cast<int>(kind)] = vtkSmartPointer<vtkPolyData>::New();
    actors[static_cast<int>(kind)]->GetMapper()->SetInputDataObject(part);
    if (!features) {
      continue;
    }
    if (kind == Kind::Markers) {
      part->SetVerts(features->GetVerts());
    } else if (kind == Kind::Lines) {
      part->SetLines(features->GetLines());
    } else {
      part->SetPolys(features->GetPolys());
    }
    part->GetPointData()->ShallowCopy(features->GetPointData());
    const Index count = part->GetNumberOfCells();
    if (count == features->GetNumberOfCells()) {
      part->GetCellData()->ShallowCopy(features->GetCellData());
    } else {
      part->GetCellData()->CopyAllocate(features->GetCellData(), count);
      part->GetCellData()->CopyData(features->GetCellData(), 0, count, first);
    }
    first += count;
  }
}

void FeatureDrawing::Lift() {
  const Stance& stance = labels->stance;
  bounds.Reset();
  labelled.reset();
  const Index count = features ? features->GetNumberOfPoints() : 0;
  if (count == 0) {
    return;
  }
  vtkDataArray* ground = features->GetPointData()->GetArray(names::GroundHeight);
  const std::vector<Point3> drawn = stance.Drawn(FieldOf(features->GetPoints()->GetData()),
                                                 ground ? FieldOf(ground) : Field(), count);
  lifted = vtkSmartPointer<vtkPoints>::New();
  lifted->SetData(ArrayOfTuples("Points", VTK_DOUBLE, 3, drawn));
  const vtkNew<vtkMatrix4x4> transform;
  transform->DeepCopy(stance.transform.data());
  const double upward = std::hypot(stance.transform[2], stance.transform[6], stance.transform[10]);
  // A step of the ground is as long as a step on the map, or as high if it is exaggerated.
  const double perStep =
      stance.lift > 0
          ? std::max(stance.lift * upward, stance.globe ? placed.metersPerHeight : placed.lift)
          : 0;
  for (std::size_t kind = 0; kind < parts.size(); ++kind) {
    if (parts[kind]->GetNumberOfCells() > 0) {
      parts[kind]->SetPoints(lifted);
      bounds.AddBounds(actors[kind]->GetMapper()->GetBounds());
    }
    actors[kind]->SetUserMatrix(transform);
    actors[kind]->slack = perStep * (kind == 0 ? placed.fillStep : placed.lineStep) / 2;
    actors[kind]->liesOnGround =
        placed.heights == Heights::Ground ||
        (placed.heights != Heights::Meters && (stance.lift == 0 || kind > 0));
  }
}

void FeatureDrawing::FindLabels(const std::string& array) {
  labels->labels.clear();
  bool onCells = false;
  vtkPolyData* dots = parts[static_cast<int>(Kind::Markers)];
  vtkAbstractArray* texts = array.empty() ? nullptr : LabelArrayOf(dots, array, onCells);
  if (!texts) {
    return;
  }
  ForEachCell(dots, [&](Index cell, int, const Index* points, Index) {
    PointLabels::Label label = {{}, LabelAt(texts, onCells ? cell : points[0])};
    lifted->GetPoint(points[0], label.point.data());
    if (!label.text.empty()) {
      labels->labels.push_back(std::move(label));
    }
  });
}

void FeatureDrawing::SetStyle(const FeatureStyle& style) {
  if (std::exchange(labelled, style.labelArray) != style.labelArray) {
    FindLabels(style.labelArray);
  }
  labels->markerSize = style.pointSize;
  actors[static_cast<int>(Kind::Lines)]->size = style.lineWidth;
  actors[static_cast<int>(Kind::Markers)]->size = style.pointSize;
  for (std::size_t kind = 0; kind < actors.size(); ++kind) {
    FeatureActor* actor = actors[kind];
    const bool isArea = kind == static_cast<std::size_t>(Kind::Areas);
    const bool isSolid = placed.heights == Heights::AboveGround || placed.heights == Heights::Own;
    actor->marker = style.marker;
    vtkProperty* property = actor->GetProperty();
    property->SetColor(style.color[0], style.color[1], style.color[2]);
    property->SetLighting(isArea && isSolid && labels->stance.lift > 0);
    property->SetOpacity(style.opacity * (isArea && placed.heights == Heights::Ground
                                              ? style.fillOpacity
                                          : isArea || actor->size > 0 ? 1
                                                                      : 0));
    vtkMapper* mapper = actor->GetMapper();
    const ArrayChoice& array = style.colorArray;
    vtkDataSetAttributes* arrays =
        parts[kind]->GetAttributes(array.onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
    mapper->SetScalarVisibility(arrays->HasArray(array.name.c_str()));
    mapper->SetScalarMode(array.onCells ? VTK_SCALAR_MODE_USE_CELL_FIELD_DATA
                                        : VTK_SCALAR_MODE_USE_POINT_FIELD_DATA);
    mapper->SelectColorArray(array.name.c_str());
    mapper->SetColorMode(style.mapsScalars ? VTK_COLOR_MODE_MAP_SCALARS
                                           : VTK_COLOR_MODE_DIRECT_SCALARS);
    mapper->SetInterpolateScalarsBeforeMapping(isArea);
    mapper->UseLookupTableScalarRangeOn();
    if (style.map) {
      mapper->SetLookupTable(style.map);
    }
  }
}

} // namespace hillshade
