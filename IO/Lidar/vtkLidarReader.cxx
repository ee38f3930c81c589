#include "vtkLidarReader.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Geo/SpatialReference.h"
#include "Core/Gridding/Classes.h"
#include "IO/Lidar/LasTiles.h"

#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace hillshade;
using namespace hillshade::io;

namespace {

PointChoice ChoiceOf(const std::vector<int>& classes, bool withheld) {
  PointChoice choice = {{}, withheld};
  for (int number = 0; number < 256 && classes.empty(); ++number) {
    choice.classes[number] = !lidar::IsNoise(number);
  }
  for (const int number : classes) {
    if (number < 0 || number > 255) {
      throw Error("Classes must be numbers from 0 to 255, and not " + std::to_string(number) + ".");
    }
    choice.classes[number] = true;
  }
  return choice;
}

} // namespace

vtkStandardNewMacro(vtkLidarReader);

vtkLidarReader::vtkLidarReader() {
  SetNumberOfInputPorts(0);
  DeclareTrait(this, Trait::FailsByErrorCode);
}

void vtkLidarReader::PrintSelf(ostream& stream, vtkIndent indent) {
  Superclass::PrintSelf(stream, indent);
  for (const std::string& name : FileNames) {
    stream << indent << "FileName: " << name << "\n";
  }
  for (const int number : Classes) {
    stream << indent << "Class: " << number << "\n";
  }
  stream << indent << "KeepWithheld: " << KeepWithheld << "\n";
}

void vtkLidarReader::AddFileName(const char* name) {
  if (name && *name != 0) {
    FileNames.emplace_back(name);
    Modified();
  }
}

void vtkLidarReader::RemoveAllFileNames() {
  FileNames.clear();
  Modified();
}

void vtkLidarReader::AddClass(int number) {
  Classes.push_back(number);
  Modified();
}

void vtkLidarReader::RemoveAllClasses() {
  Classes.clear();
  Modified();
}

int vtkLidarReader::RequestInformation(vtkInformation*, vtkInformationVector**,
                                       vtkInformationVector* outputs) {
  outputs->GetInformationObject(0)->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  return 1;
}

void vtkLidarReader::Read(vtkInformation* port, vtkPolyData* output) {
  using Streaming = vtkStreamingDemandDrivenPipeline;
  if (FileNames.empty()) {
    throw Error("FileName is not set.");
  }
  const PointChoice choice = ChoiceOf(Classes, KeepWithheld);
  const LasTiles tiles(FileNames);
  const Execution execution{ThreadCount(), [this](double done) {
                              UpdateProgress(done);
                              return !GetAbortExecute();
                            }};
  if (!tiles.Read(Streaming::GetUpdatePiece(port),
                  std::max(1, Streaming::GetUpdateNumberOfPieces(port)), choice, execution,
                  output)) {
    output->Initialize();
    return;
  }
  const LasCrs& crs = tiles.Crs();
  std::vector<std::string> notes = crs.notes;
  if (Classes.empty()) {
    notes.emplace_back("Noise is left out.");
  }
  if (!KeepWithheld) {
    notes.emplace_back("Withheld points are left out.");
  }
  AddFieldTexts(output, names::Crs, {WktOf(crs.crs)});
  AddFieldTexts(output, names::Projection, {ProjStringOf(crs.crs)});
  AddFieldTexts(output, names::AxisNames, {crs.axisNames.begin(), crs.axisNames.end()});
  AddFieldTexts(output, names::AxisUnits, {crs.axisUnits.begin(), crs.axisUnits.end()});
  AddFieldTexts(output, names::UnitsOf("Elevation"), {crs.axisUnits[2]});
  AddFieldTexts(output, names::ReaderNotes, notes);
  InUse = std::to_string(tiles.Count()) + " points stored, " +
          (crs.crs.GetName() ? crs.crs.GetName() : "no CRS") + ".";
  for (const std::string& note : notes) {
    InUse += " " + note;
  }
}

// The request succeeds after an error, with an empty output: a failed one would leave stale data
// downstream, and the other ranks waiting.
int vtkLidarReader::RequestData(vtkInformation*, vtkInformationVector**,
                                vtkInformationVector* outputs) {
  vtkPolyData* output = vtkPolyData::GetData(outputs);
  // SetErrorCode would count as an edit, and make filters run again on this rank alone.
  ErrorCode = vtkErrorCode::NoError;
  InUse.clear();
  try {
    Read(outputs->GetInformationObject(0), output);
  } catch (const std::exception& error) {
    output->Initialize();
    ErrorCode = vtkErrorCode::FileFormatError;
    const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    vtkErrorMacro(<< (outOfMemory ? "There is not enough memory for the points." : error.what()));
  }
  return 1;
}
