#include "vtkGridPoints.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"
#include "Bridge/Data/FreeMemory.h"
#include "Bridge/Data/Terrain.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/AllRanksPipeline.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Gridding/Classes.h"
#include "Core/Gridding/GridPoints.h"

#include <vtkErrorCode.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <cstring>
#include <sstream>

using namespace hillshade;

namespace {

constexpr const char* GriddedHeights = "Elevation";

/// This rank's points. Collective.
struct PointsToGrid {
  explicit PointsToGrid(vtkDataObject* input) {
    OnAllRanks([&] {
      for (vtkDataSet* dataset : DatasetsOf(input)) {
        if (dataset->GetNumberOfPoints() > 0) {
          Add(blocks.emplace_back(dataset));
        }
      }
    });
  }

  void Add(const Block& block) {
    const Mesh& mesh = block.mesh;
    vtkDataArray* classes = block.nodes->GetPointData()->GetArray(lidar::ClassArray);
    const bool classified = classes && classes->GetNumberOfTuples() >= mesh.size;
    // The points of an image are level, and its heights are its values.
    pieces.push_back({mesh.size, mesh.points,
                      vtkPointSet::SafeDownCast(block.source) ? Field() : mesh.values,
                      classified ? FieldOf(classes) : Field(), mesh.ghosts});
    lacksClasses = lacksClasses || !classified;
  }

  /// From the first rank that has it. Collective.
  std::vector<std::string> Texts(const std::string& name, int count = 1) const {
    std::vector<std::string> texts(count);
    for (int index = 0; index < count; ++index) {
      texts[index] = FirstText(blocks.empty() ? "" : FieldText(blocks[0].source, name, index));
    }
    return texts;
  }

  std::vector<Block> blocks;
  std::vector<lidar::PointPiece> pieces;
  bool lacksClasses = false;
};

void RequireChosenPoints(const lidar::Coverage& coverage) {
  if (coverage.count == 0) {
    throw Error("The input has no points to grid.");
  }
  if (coverage.chosen == 0) {
    throw Error("No point has the ground class, 2. Set Surface to Top for the highest returns.");
  }
}

} // namespace

struct vtkGridPoints::Internals {
  lidar::GridPlan plan;
  /// Why there is no plan.
  std::string fault;
  /// All nodes, kept for the next request of a part, and the time that they are for.
  vtkSmartPointer<vtkDataArray> heights;
  double time = 0;
  std::map<std::string, std::vector<std::string>> texts;
  std::string inUse;

  Box Nodes() const { return {{0, plan.lattice.columns}, {0, plan.lattice.rows}}; }
};

vtkStandardNewMacro(vtkGridPoints);

vtkGridPoints::vtkGridPoints() : Internal(std::make_unique<Internals>()) {
  DeclareTrait(this, Trait::NeedsNoGhosts);
  DeclareTrait(this, Trait::FailsByErrorCode);
}

vtkGridPoints::~vtkGridPoints() = default;

void vtkGridPoints::PrintSelf(ostream& stream, vtkIndent indent) {
  this->Superclass::PrintSelf(stream, indent);
  stream << indent << "CellSize: " << this->CellSize << '\n'
         << indent << "Surface: " << this->Surface << '\n';
}

const char* vtkGridPoints::GetInUse() {
  return this->Internal->inUse.c_str();
}

vtkExecutive* vtkGridPoints::CreateDefaultExecutive() {
  return NewAllRanksPipeline();
}

int vtkGridPoints::FillInputPortInformation(int, vtkInformation* port) {
  port->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  port->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  return 1;
}

/// Any part of the grid needs all the points.
void vtkGridPoints::RequestOwnPoints() {
  using Streaming = vtkStreamingDemandDrivenPipeline;
  vtkInformation* input = this->GetInputInformation();
  input->Set(Streaming::UPDATE_PIECE_NUMBER(), ThisRank());
  input->Set(Streaming::UPDATE_NUMBER_OF_PIECES(), RankCount());
  input->Set(Streaming::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  input->Remove(Streaming::UPDATE_EXTENT());
  const Upstream upstream(this);
  upstream.Request(upstream.Whole());
}

/// The extent follows from the points, so they are read before it is announced: those of all times.
void vtkGridPoints::Plan() {
  if (!(this->CellSize >= 0 && this->CellSize < Infinity)) {
    throw Error("CellSize must be above 0, or 0 to take it from the points' spacing.");
  }
  lidar::GridPlan plan;
  plan.surface = static_cast<lidar::Surface>(this->Surface);
  const Upstream upstream(this);
  std::vector<double> times = upstream.TimeSteps();
  times.resize(std::max<std::size_t>(1, times.size()));
  for (const double time : times) {
    this->RequestOwnPoints();
    upstream.RequestTime(time);
    try {
      const PointsToGrid input(upstream.Fetch(upstream.Whole()));
      const auto coverage = CoverageOf(input.pieces, plan.surface, Ranks(), ThreadCount());
      if (plan.coverage.chosen == 0 && coverage.chosen > 0) {
        plan.spacing = SpacingOf(input.pieces, plan.surface, coverage, Ranks(), ThreadCount());
      }
      plan.coverage.Include(coverage);
    } catch (const Error&) {
      if (times.size() == 1) { // or else it is a fault of that time alone
        throw;
      }
    }
  }
  RequireChosenPoints(plan.coverage);
  OnAllRanks([&] {
    plan.lattice = {plan.coverage,
                    this->CellSize > 0 ? this->CellSize : lidar::CellSizeFor(plan.spacing),
                    FreeMemory()};
  });
  this->Internal->plan = plan;
}

int vtkGridPoints::RequestInformation(vtkInformation*, vtkInformationVector**,
                                      vtkInformationVector* outputs) {
  Internals& self = *this->Internal = {};
  try {
    this->Plan();
  } catch (const std::exception& error) {
    self.fault = error.what(); // not reported yet: a new filter is asked before it is set up
  }
  const lidar::CellLattice& lattice = self.plan.lattice;
  vtkInformation* port = outputs->GetInformationObject(0);
  SetWholeBox(port, self.Nodes());
  port->Set(vtkDataObject::ORIGIN(), lattice.FirstNode(0), lattice.FirstNode(1), 0);
  port->Set(vtkDataObject::SPACING(), lattice.cell, lattice.cell, 1);
  port->Remove(vtkDataObject::DIRECTION());
  port->Set(CAN_PRODUCE_SUB_EXTENT(), 1);
  vtkDataObject::SetPointDataActiveScalarInfo(port, VTK_FLOAT, 1);
  return 1;
}

int vtkGridPoints::RequestUpdateExtent(vtkInformation*, vtkInformationVector**,
                                       vtkInformationVector*) {
  this->RequestOwnPoints();
  return 1;
}

bool vtkGridPoints::Grid() {
  Internals& self = *this->Internal;
  self.heights = nullptr;
  self.inUse.clear();
  const PointsToGrid input(this->GetInputDataObject(0, 0));
  lidar::GridPlan plan = self.plan;
  plan.coverage = CoverageOf(input.pieces, plan.surface, Ranks(), ThreadCount());
  RequireChosenPoints(plan.coverage);
  for (int axis = 0; axis < 2; ++axis) {
    const Interval& planned = self.plan.coverage.bounds[axis];
    if (plan.coverage.bounds[axis].low < planned.low ||
        plan.coverage.bounds[axis].high > planned.high) {
      throw Error("The points lie beyond those of the input's time steps, which the grid covers.");
    }
  }
  vtkSmartPointer<vtkDataArray> heights;
  OnAllRanks([&] { heights = NewArray(GriddedHeights, VTK_FLOAT, 1, plan.lattice.Size()); });
  const Execution execution{ThreadCount(), [this](double done) {
                              this->UpdateProgress(done);
                              return !this->GetAbortExecute();
                            }};
  if (!GridPoints(input.pieces, plan, Ranks(), execution,
                  static_cast<float*>(heights->GetVoidPointer(0)))) {
    return false;
  }
  self.heights = heights;
  for (const std::string& name :
       {std::string(names::Crs), std::string(names::Projection), names::UnitsOf(GriddedHeights)}) {
    self.texts[name] = input.Texts(name);
  }
  for (const char* name : {names::AxisUnits, names::AxisNames}) {
    self.texts[name] = input.Texts(name, 3);
  }
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << plan.lattice.columns << " by " << plan.lattice.rows << " cells of " << plan.lattice.cell
       << ", from " << plan.coverage.chosen << " points.";
  if (OnAnyRank(input.lacksClasses) && plan.surface == lidar::Surface::Ground) {
    text << " Points without a Classification count as ground; Top takes the highest.";
  }
  self.inUse = text.str();
  return true;
}

int vtkGridPoints::RequestData(vtkInformation*, vtkInformationVector**,
                               vtkInformationVector* outputs) {
  Internals& self = *this->Internal;
  vtkImageData* output = vtkImageData::GetData(outputs);
  vtkInformation* port = outputs->GetInformationObject(0);
  output->Initialize();
  this->ErrorCode = vtkErrorCode::NoError;
  try {
    InputVerdict::Require(this);
    if (!self.fault.empty()) {
      throw Error(self.fault);
    }
    const double time = Upstream(this).Time();
    if (OnAnyRank(!self.heights || time != self.time) && !this->Grid()) {
      return 1;
    }
    self.time = time;
    const Box whole = self.Nodes();
    const Box nodes = UpdateBox(port) & whole;
    vtkSmartPointer<vtkDataArray> heights = self.heights;
    if (nodes != whole) {
      heights = NewArray(GriddedHeights, VTK_FLOAT, 1, nodes.Size());
      for (Index row = nodes.rows.begin; row < nodes.rows.end && !nodes.Empty(); ++row) {
        std::memcpy(heights->GetVoidPointer(nodes.At(nodes.columns.begin, row)),
                    self.heights->GetVoidPointer(whole.At(nodes.columns.begin, row)),
                    nodes.columns.Size() * sizeof(float));
      }
    }
    SetBox(output, nodes);
    output->SetOrigin(port->Get(vtkDataObject::ORIGIN()));
    output->SetSpacing(port->Get(vtkDataObject::SPACING()));
    output->GetPointData()->SetScalars(heights);
    for (const auto& [name, texts] : self.texts) {
      AddFieldTexts(output, name, texts);
    }
  } catch (const std::exception& error) {
    output->Initialize();
    this->ErrorCode = vtkErrorCode::UnknownError;
    vtkErrorMacro(<< error.what());
  }
  return 1;
}
