#include "vtkGeoTIFFWriter.h"

#include "Bridge/FieldNames.h"
#include "IO/GeoTiff.h"
#include "IO/MapPiece.h"

#include <vtkDataSet.h>
#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace hillshade;
using namespace hillshade::io;
using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkGeoTIFFWriter);

vtkGeoTIFFWriter::vtkGeoTIFFWriter() : ArrayName(names::Colors) {}

void vtkGeoTIFFWriter::PrintSelf(ostream& stream, vtkIndent indent) {
  Superclass::PrintSelf(stream, indent);
  stream << indent << "FileName: " << FileName << "\n"
         << indent << "ArrayName: " << ArrayName << "\n";
}

int vtkGeoTIFFWriter::FillInputPortInformation(int, vtkInformation* information) {
  information->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  return 1;
}

vtkTypeBool vtkGeoTIFFWriter::ProcessRequest(vtkInformation* request, vtkInformationVector** inputs,
                                             vtkInformationVector* outputs) {
  auto* ranks = vtkMultiProcessController::GetGlobalController();
  if (ranks && request->Has(Pipeline::REQUEST_UPDATE_EXTENT())) {
    vtkInformation* input = inputs[0]->GetInformationObject(0);
    input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ranks->GetLocalProcessId());
    input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), ranks->GetNumberOfProcesses());
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  }
  return Superclass::ProcessRequest(request, inputs, outputs);
}

void vtkGeoTIFFWriter::WriteData() {
  try {
    const std::vector<MapPiece> pieces =
        GatherMapPieces(vtkDataSet::SafeDownCast(GetInput()), ArrayName,
                        GetInputInformation()->Get(Pipeline::WHOLE_EXTENT()));
    if (!pieces.empty()) {
      WriteGeoTiff(FileName, pieces);
    }
  } catch (const std::exception& error) {
    SetErrorCode(vtkErrorCode::UnknownError);
    vtkErrorMacro("Cannot write '" << FileName << "': " << error.what());
  }
}
