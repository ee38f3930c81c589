#include "Bridge/Shade/MeasureCache.h"

#include "Bridge/Ranks/Cluster.h"

#include <set>

namespace hillshade {

Range HaloOf(const std::vector<Measure>& measures, HeightSource& source) {
  Range halo = AdjacentRows;
  for (const Measure& measure : measures) {
    halo = measure.arrays.empty() ? halo : halo | measure.halo(source);
  }
  return halo;
}

bool MeasureCache::Update(const Terrain& terrain, const std::vector<Measure>& wanted,
                          const Execution& execution) {
  std::set<std::string> names;
  for (const Measure& measure : wanted) {
    names.insert(measure.arrays.begin(), measure.arrays.end());
  }
  for (auto entry = entries.begin(); entry != entries.end();) {
    const bool stays = entry->second.keptWhileOff || names.count(entry->first) > 0;
    entry = stays ? std::next(entry) : entries.erase(entry);
  }
  Index stage = 0;
  for (const Measure& measure : wanted) {
    const Execution share = execution.Share(stage++, static_cast<Index>(wanted.size()));
    const std::pair version(terrain.Stamp(), measure.parameters);
    const auto isCurrent = [&](const std::string& name) {
      return entries[name].version == version;
    };
    if (std::all_of(measure.arrays.begin(), measure.arrays.end(), isCurrent)) {
      continue;
    }
    OnAllRanks([&] { Allocate(terrain, measure); });
    if (OnAnyRank(!measure.compute(terrain, *this, share))) {
      return false;
    }
    for (const std::string& name : measure.arrays) {
      entries[name].version = version;
      entries[name].stamp.Modified();
    }
  }
  return true;
}

void MeasureCache::Allocate(const Terrain& terrain, const Measure& measure) {
  for (const std::string& name : measure.arrays) {
    Entry& entry = entries[name];
    entry.version.reset();
    entry.keptWhileOff = measure.keptWhileOff;
    entry.arrays.clear(); // first, so that their memory is used again
    entry.memory.resize(terrain.Parts().size());
    for (std::size_t part = 0; part < entry.memory.size(); ++part) {
      entry.arrays.push_back(entry.memory[part].Next(
          name.c_str(), measure.dataType, measure.components, terrain.Parts()[part].block.Size()));
    }
  }
}

vtkDataArray* MeasureCache::Array(const std::string& name, std::size_t part) const {
  const auto entry = entries.find(name);
  return entry == entries.end() ? nullptr : entry->second.arrays[part].Get();
}

} // namespace hillshade
