#include "Bridge/Shade/Lighting.h"

#include "Bridge/Pipeline/StreamedStatistics.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/WorldCommunicator.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Occlusion/RayKernels.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

#include <mutex>

namespace hillshade {
namespace {

/// Leaves out the nodes that another rank owns.
std::vector<Range> OwnedRuns(const Block& block) {
  vtkUnsignedCharArray* ghosts = block.nodes->GetPointGhostArray();
  const std::uint8_t* flags = ghosts ? ghosts->GetPointer(0) : nullptr;
  std::vector<Range> runs = {{0, block.Size()}};
  for (Index node = 0; flags && node < block.Size(); ++node) {
    if ((flags[node] & vtkDataSetAttributes::DUPLICATEPOINT) != 0) {
      runs.back().end = node;
      runs.push_back({node + 1, block.Size()});
    }
  }
  return runs;
}

SlopeMoments MomentsOfAll(const Terrain& terrain) {
  if (terrain.GetStreamed()) {
    return terrain.GetStreamed()->GetSurvey().slopes.moments;
  }
  const std::optional<Mosaic>& mosaic = terrain.GetMosaic();
  SlopeMoments mine;
  OnAllRanks([&] {
    Index piece = mosaic ? mosaic->Mine().begin : 0;
    for (const Part& part : terrain.Parts()) {
      const auto owned = part.block.grid ? std::vector<Range>{{0, part.surface.grid.columns.Size()}}
                                         : OwnedRuns(part.block);
      mine.Add(
          MomentsOf(part, [&](Index row) { return mosaic ? mosaic->OwnRuns(piece, row) : owned; }));
      ++piece;
    }
  });
  SlopeMoments all;
  for (const SlopeMoments& share : GatherRecords<SlopeMoments>({mine}, GatherFromRanks)) {
    all.Add(share);
  }
  return all;
}

} // namespace

SlopeMoments MomentsOf(const Part& part, const std::function<std::vector<Range>(Index)>& runsOf) {
  const Index columns = part.block.Columns();
  std::vector<std::vector<Range>> runs(part.block.Rows());
  std::generate(runs.begin(), runs.end(), [&, row = Index{0}]() mutable { return runsOf(row++); });
  SlopeMoments sums;
  std::mutex guard;
  ForEachSlopeRun(part, {ThreadCount(), {}}, [&](const SlopeRun& run) {
    const Range nodes = Range{0, run.count}.Moved(run.first % columns);
    const auto& counted = runs[run.first / columns];
    auto next = std::partition_point(counted.begin(), counted.end(),
                                     [&](const Range& range) { return range.end <= nodes.begin; });
    for (; next != counted.end() && next->begin < nodes.end; ++next) {
      const Range both = (*next & nodes).Moved(-nodes.begin);
      const SlopeMoments found =
          BestKernels().moments(run.p + both.begin, run.q + both.begin, both.Size());
      const std::lock_guard lock(guard);
      sums.Add(found);
    }
  });
  return sums;
}

Occlusion& Lighting::GetOcclusion() {
  if (!occlusion) {
    std::vector<Occluder> forms;
    for (const Part& part : terrain.Parts()) {
      forms.push_back(
          {part.block.grid ? &part.surface.grid : nullptr, &part.block.mesh, &part.slopes});
    }
    const auto& whole = terrain.GetStreamed();
    occlusion.emplace(forms, terrain.GetMosaic(), terrain.GetSurvey(),
                      whole ? whole->HeightRange() : Interval(), Ranks(), ThreadCount());
  }
  return *occlusion;
}

void Lighting::Allocate(Bytes& buffers) const {
  OnAllRanks([&] {
    while (buffers.size() < terrain.Parts().size()) {
      buffers.emplace_back(terrain.Parts()[buffers.size()].block.Size());
    }
  });
}

bool Lighting::UpdateShadows(const Sunlight& wanted, const Execution& execution) {
  if (shadowsFor == wanted) {
    return true;
  }
  shadowsFor.reset();
  Allocate(shadows);
  std::vector<std::uint8_t*> outputs;
  for (const auto& buffer : shadows) {
    outputs.push_back(buffer.Data());
  }
  if (GetOcclusion().Shadows(wanted, outputs, execution)) {
    shadowsFor = wanted;
  }
  return shadowsFor.has_value();
}

bool Lighting::UpdateSky(const HorizonSearch& wanted, const Execution& execution) {
  if (skyFor == wanted) {
    return true;
  }
  skyFor.reset();
  Allocate(hiddenSky);
  std::vector<Buffer<float>> views;
  std::vector<HorizonMeans> outputs;
  OnAllRanks([&] {
    for (const Part& part : terrain.Parts()) {
      outputs.push_back({views.emplace_back(part.block.Size()).Data(), nullptr});
    }
  });
  if (!GetOcclusion().Horizons(wanted, outputs, execution)) {
    return false;
  }
  for (std::size_t index = 0; index < views.size(); ++index) {
    const Index size = terrain.Parts()[index].block.Size();
    std::uint8_t* bytes = hiddenSky[index].Data();
    BestRayKernels().toBytes(views[index].Data(), size, bytes);
    std::transform(bytes, bytes + size, bytes, [](std::uint8_t open) { return 255 - open; });
  }
  skyFor = wanted;
  return true;
}

bool Lighting::Update(LightSettings settings, const SunClock& clock, const Execution& execution) {
  if (!site) {
    site.emplace(terrain.Parts().empty() ? nullptr : &terrain.Parts().front().block,
                 terrain.GetSurvey());
  }
  location = site->LocationFor(clock);
  settings = site->Place(settings, clock);
  SlopeStatistics slopes = terrain.GetSurvey().slopes;
  if (settings.style == Style::Grdgradient) {
    // An overview keeps its own, which it may have found since this strip was made.
    if (!moments || terrain.GetStreamed()) {
      moments = MomentsOfAll(terrain);
    }
    slopes.moments = *moments;
  }
  light = Light(settings, slopes);
  if (!settings.castShadows) {
    shadowsFor.reset();
    shadows.clear();
  }
  return (settings.skyShading == 0 || UpdateSky(SkySearchOf(settings), execution.Share(0, 2))) &&
         (!settings.castShadows || UpdateShadows(SunlightOf(settings), execution.Share(1, 2)));
}

Light Lighting::On(const Part& part) const {
  const std::size_t index = &part - terrain.Parts().data();
  Light own = light;
  own.occlusion = {light.settings.castShadows ? shadows[index].Data() : nullptr,
                   light.settings.skyShading > 0 ? hiddenSky[index].Data() : nullptr};
  return own;
}

} // namespace hillshade
