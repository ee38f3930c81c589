#include "vtkHillshadeAlgorithm.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Pipeline/Downstream.h"
#include "Bridge/Ranks/AllRanksPipeline.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/CellColors.h"
#include "Bridge/Shade/Shading.h"

#include <vtkCellData.h>
#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkErrorCode.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationVector.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <deque>

using namespace hillshade;

struct vtkHillshadeAlgorithm::Memory {
  std::deque<ArrayRecycler> arrays;
  std::size_t used = 0;
};

vtkHillshadeAlgorithm::vtkHillshadeAlgorithm(Accepts accepts)
    : Shading(std::make_unique<hillshade::Shading>(this, accepts)),
      Recycled(std::make_unique<Memory>()) {
  DeclareTrait(this, Trait::KeepsPoints);
  DeclareTrait(this, Trait::FailsByErrorCode);
}

vtkHillshadeAlgorithm::~vtkHillshadeAlgorithm() = default;

void vtkHillshadeAlgorithm::PrintSelf(ostream& stream, vtkIndent indent) {
  this->Superclass::PrintSelf(stream, indent);
  this->Shading->Print(stream, indent);
  stream << indent << "GenerateShade: " << this->GenerateShade << '\n';
}

void vtkHillshadeAlgorithm::SetElevation(int, int, int, int association, const char* name) {
  this->Shading->input.SetElevation(ArrayChoice::FromProperty(association, name));
  this->Modified();
}

void vtkHillshadeAlgorithm::SetColorArray(int, int, int, int association, const char* name) {
  Coloring& coloring = this->Shading->coloring;
  coloring.terrainArray = coloring.array = ArrayChoice::FromProperty(association, name);
  this->Modified();
}

const char* vtkHillshadeAlgorithm::GetElevation() {
  return this->Shading->input.Elevation().name.c_str();
}

const char* vtkHillshadeAlgorithm::GetColorArray() {
  return this->Shading->coloring.array.name.c_str();
}

void vtkHillshadeAlgorithm::SetNumbers(const char* name, const std::vector<double>& values) {
  this->Shading->Edit([&](Settings& settings) {
    if (settings.Numbers(name) != values) {
      settings.SetNumbers(name, values);
      this->Modified();
    }
  });
}

void vtkHillshadeAlgorithm::AddToSetting(const char* name, double value) {
  std::vector<double> values = this->GetSetting(name);
  values.push_back(value);
  this->SetNumbers(name, values);
}

std::vector<double> vtkHillshadeAlgorithm::GetSetting(const char* name) {
  std::vector<double> values;
  this->Shading->Edit([&](Settings& settings) { values = settings.Numbers(name); });
  return values;
}

void vtkHillshadeAlgorithm::SetTextSetting(const char* name, const char* text) {
  this->Shading->Edit([&](Settings& settings) { settings.SetText(name, text ? text : ""); });
  this->Modified();
}

std::string vtkHillshadeAlgorithm::GetTextSetting(const char* name) {
  std::string text;
  this->Shading->Edit([&](Settings& settings) { text = settings.Text(name); });
  return text;
}

const char* vtkHillshadeAlgorithm::GetInUse() {
  return this->Shading->InUse().words.c_str();
}

const double* vtkHillshadeAlgorithm::GetSunInUse() {
  return this->Shading->InUse().sun.data();
}

const double* vtkHillshadeAlgorithm::GetSunLocationInUse() {
  return this->Shading->InUse().location.data();
}

const double* vtkHillshadeAlgorithm::GetFittedRange() {
  return this->Shading->coloring.FittedRange().data();
}

void vtkHillshadeAlgorithm::SetColorMap(vtkScalarsToColors* map) {
  this->Shading->coloring.map = map;
  this->Modified();
}

void vtkHillshadeAlgorithm::SetTerrainColorMap(vtkScalarsToColors* map) {
  this->Shading->coloring.terrainMap = map;
  this->Modified();
}

vtkScalarsToColors* vtkHillshadeAlgorithm::GetColorMap() {
  return this->Shading->coloring.map;
}

vtkMTimeType vtkHillshadeAlgorithm::GetMTime() {
  vtkScalarsToColors* map = this->GetColorMap();
  vtkScalarsToColors* under = this->Shading->coloring.terrainMap;
  return std::max(
      {this->Superclass::GetMTime(), map ? map->GetMTime() : 0, under ? under->GetMTime() : 0});
}

vtkDoubleArray* vtkHillshadeAlgorithm::GetColorQuantiles() {
  return this->Shading->coloring.Quantiles();
}

void vtkHillshadeAlgorithm::Summarize() try {
  this->SummaryText = this->Examine().ToText();
} catch (const std::exception&) {
  this->SummaryText.clear();
}

vtkExecutive* vtkHillshadeAlgorithm::CreateDefaultExecutive() {
  return NewAllRanksPipeline();
}

int vtkHillshadeAlgorithm::RequestData(vtkInformation*, vtkInformationVector**,
                                       vtkInformationVector* outputs) {
  vtkDataObject* output = vtkDataObject::GetData(outputs);
  ReleaseParaViewCopy(outputs->GetInformationObject(0));
  this->Recycled->used = 0;
  this->ErrorCode = vtkErrorCode::NoError;
  try {
    InputVerdict::Require(this);
    if (!this->Shade(output)) {
      output->Initialize(); // half a picture must not pass for a whole one
    }
    this->Recycled->arrays.resize(this->Recycled->used);
  } catch (const std::exception& error) {
    output->Initialize();
    this->ErrorCode = vtkErrorCode::UnknownError;
    vtkErrorMacro(<< error.what());
  }
  return 1;
}

void* vtkHillshadeAlgorithm::AddArray(vtkDataSet* output, const char* name, int dataType,
                                      int components) {
  Memory& memory = *this->Recycled;
  if (memory.used == memory.arrays.size()) {
    memory.arrays.emplace_back();
  }
  const auto array =
      memory.arrays[memory.used++].Next(name, dataType, components, output->GetNumberOfPoints());
  output->GetPointData()->AddArray(array);
  return array->GetVoidPointer(0);
}

Canvas vtkHillshadeAlgorithm::AddCanvas(vtkDataSet* output) {
  Canvas canvas;
  canvas.pixels = static_cast<Rgba*>(this->AddArray(output, names::Colors, VTK_UNSIGNED_CHAR, 4));
  if (this->GenerateShade) {
    canvas.shade = static_cast<float*>(this->AddArray(output, names::Shade, VTK_FLOAT, 1));
  }
  if (this->GenerateShade && CastsShadows(this->Shading->settings.light)) {
    canvas.shadow = static_cast<float*>(this->AddArray(output, names::Shadow, VTK_FLOAT, 1));
  }
  return canvas;
}

void vtkHillshadeAlgorithm::Assemble(const std::vector<vtkSmartPointer<vtkDataSet>>& datasets,
                                     vtkDataObject* output) {
  vtkDataObject* input = this->GetInputDataObject(0, 0);
  auto* blocks = vtkCompositeDataSet::SafeDownCast(input);
  if (!blocks) {
    output->ShallowCopy(datasets.front() ? datasets.front().Get() : input);
    return;
  }
  auto* copy = vtkCompositeDataSet::SafeDownCast(output);
  copy->CopyStructure(blocks);
  copy->GetFieldData()->ShallowCopy(blocks->GetFieldData());
  auto next = datasets.begin();
  const auto block = vtk::TakeSmartPointer(blocks->NewIterator());
  for (block->InitTraversal(); !block->IsDoneWithTraversal(); block->GoToNextItem()) {
    vtkDataObject* original = block->GetCurrentDataObject();
    vtkDataSet* replacement = vtkDataSet::SafeDownCast(original) ? *next++ : nullptr;
    copy->SetDataSet(block, replacement ? replacement : original);
  }
}

Execution vtkHillshadeAlgorithm::ExecutionFor(double from, double to) {
  return {ThreadCount(), [this, from, to](double fraction) {
            const double progress = from + fraction * (to - from);
            if (progress >= this->GetProgress() + 0.1) {
              this->UpdateProgress(progress);
            }
            return !this->GetAbortExecute();
          }};
}

bool vtkHillshadeAlgorithm::KeepCells(const Part& part, vtkDataSet* output) {
  // An image needs them only for HasMixedGrids.
  const bool kept =
      (!part.block.grid || (output->IsA("vtkImageData") &&
                            this->GetInputDataObject(0, 0)->IsA("vtkCompositeDataSet"))) &&
      HoldsCells(part.block);
  if (kept) {
    RememberCells(part.block, output);
  }
  return kept;
}

bool vtkHillshadeAlgorithm::BakePart(const ColoredTerrain& subject, const Part& part,
                                     const Light& light, vtkDataSet* output,
                                     const Execution& execution) {
  // The legend needs the values that it maps.
  if (subject.derived && subject.derived->ArrayOf(part)) {
    output->GetPointData()->AddArray(subject.derived->ArrayOf(part));
  }
  const Painting painting = this->Shading->coloring.PaintingOf(subject);
  if (!subject.terrain->Bake(part, painting.AtNodes(subject, part), light, this->AddCanvas(output),
                             execution)) {
    return false;
  }
  // Those of an earlier filter would be shown in place of the new colours.
  output->GetCellData()->RemoveArray(names::Colors);
  output->GetPointData()->RemoveArray(LightArray);
  if (const Paint paint = painting.AtCells(subject, part); paint.values) {
    const auto colors = NewArray(names::Colors, VTK_UNSIGNED_CHAR, 4, output->GetNumberOfCells());
    output->GetCellData()->AddArray(colors);
    if (!BakeCells(*subject.terrain, part, paint, light,
                   static_cast<Rgba*>(colors->GetVoidPointer(0)), execution)) {
      return false;
    }
  } else if (!this->KeepCells(part, output) || part.block.grid) {
    return true;
  }
  auto* nodes = static_cast<Rgba*>(this->AddArray(output, LightArray, VTK_UNSIGNED_CHAR, 4));
  return BakeLight(*subject.terrain, part, light, nodes, execution);
}
