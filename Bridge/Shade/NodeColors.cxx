#include "Bridge/Shade/NodeColors.h"

namespace hillshade {
namespace {

template <class T>
Buffer<T> PickedTuples(const T* values, const std::vector<Index>& ids, Index components = 1) {
  Buffer<T> picked(static_cast<Index>(ids.size()) * components);
  for (Index component = 0; component < components; ++component) {
    T* next = picked.Data() + component;
    for (const Index id : ids) {
      *next = values[id * components + component];
      next += components;
    }
  }
  return picked;
}

Field PickedField(Field field, const std::vector<Index>& ids) {
  VisitType(field.type, [&](auto zero) {
    using T = decltype(zero);
    const auto copy = std::make_shared<std::pair<Buffer<T>, Buffer<std::uint8_t>>>(
        PickedTuples(static_cast<const T*>(field.data), ids, field.components),
        field.flags ? PickedTuples(field.flags, ids) : Buffer<std::uint8_t>());
    field.data = copy->first.Data();
    field.flags = copy->second.Data();
    field.copy = copy;
  });
  return field;
}

} // namespace

Paint Picked(const Paint& paint, const std::vector<Index>& ids) {
  Paint picked = paint;
  picked.values = PickedField(paint.values, ids);
  picked.under = paint.under ? std::make_shared<Paint>(Picked(*paint.under, ids)) : nullptr;
  return picked;
}

std::vector<Rgba> BakeNodes(const Terrain& terrain, const Part& part,
                            const std::vector<Index>& nodes, const Paint& picked,
                            const Light& light, const Execution& execution) {
  const auto east = PickedTuples(SlopesUnder(light, part).east, nodes);
  const auto north = PickedTuples(SlopesUnder(light, part).north, nodes);
  std::array<Buffer<std::uint8_t>, LightMasks::Count> masks;
  Light atEach = light;
  atEach.masks = light.masks.Mapped([&](const std::uint8_t* bytes, int mask) {
    return (masks[mask] = PickedTuples(bytes, nodes)).Data();
  });
  const auto placeOf = [&](Index k) {
    return terrain.GetSurvey().frame.PlaceOf(part.block.mesh.Point(nodes[k]));
  };
  std::vector<Rgba> shaded(nodes.size());
  if (!BakePoints({east.Data(), north.Data()}, static_cast<Index>(nodes.size()), picked, atEach,
                  {shaded.data()}, execution, placeOf)) {
    return {};
  }
  return shaded;
}

} // namespace hillshade
