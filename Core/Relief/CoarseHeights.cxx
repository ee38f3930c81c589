#include "Core/Relief/CoarseHeights.h"

namespace hillshade {
namespace {

const Axis& NodesAlong(const Grid& grid, int axis) {
  return axis == 0 ? grid.columns : grid.rows;
}

/// A fractional node of one even lattice, on another with the same axes.
double NodeOn(const Grid& to, const Grid& from, int axis, double node) {
  const double offset =
      to.AlongAxes({from.origin[0] - to.origin[0], from.origin[1] - to.origin[1]})[axis];
  const Axis& source = NodesAlong(from, axis);
  const Axis& target = NodesAlong(to, axis);
  return (offset + source[0] - target[0] + node * source.MeanStep()) / target.MeanStep();
}

} // namespace

int CoarseHeights::BitsFor(const Grid& whole) {
  const Index nodes = whole.columns.Size() * whole.rows.Size();
  int bits = 0;
  while (nodes >> (2 * bits) > (bits < 3 ? 1 << 14 : 1 << 22)) {
    ++bits;
  }
  return bits;
}

CoarseHeights::CoarseHeights(Grid whole, const EvenHeights& part)
    : lattice(std::move(whole)), ground(part.ground), north(part.north),
      middle(part.heights.Empty() ? 0 : part.heights.Middle()), bits(BitsFor(lattice)) {
  Box box;
  for (int axis = 0; axis < 2; ++axis) {
    const Axis& nodes = NodesAlong(lattice, axis);
    first[axis] = std::min((Index{1} << bits) / 2, nodes.Size() / 2);
    const Index count = ((nodes.Size() - 1 - first[axis]) >> bits) + 1;
    // Around a globe they run on for most of a turn each way.
    const Index beyond = nodes.Before(0).node != Axis::NoNode ? count - 1 : 0;
    first[axis] -= beyond << bits;
    box[axis] = {0, count + 2 * beyond};
  }
  samples = FloatImage(box);
  std::fill(samples.values.begin(), samples.values.end(), Missing);
}

void CoarseHeights::Add(const EvenHeights& part) {
  const Mosaic& mosaic = part.mosaic;
  std::array<std::vector<Index>, 2> nearest;
  for (int axis = 0; axis < 2; ++axis) {
    for (Index sample = 0; sample < samples.nodes[axis].end; ++sample) {
      const auto node = static_cast<double>(NodeOf(axis, sample));
      nearest[axis].push_back(mosaic.Bounds()[axis].begin +
                              std::llround(NodeOn(mosaic.Lattice(), lattice, axis, node)));
    }
  }
  for (Index piece = mosaic.Mine().begin; piece < mosaic.Mine().end; ++piece) {
    const Field& heights = mosaic.Pieces()[piece].grid->heights;
    for (const Box& image : mosaic.ImagesOf(piece)) {
      std::array<std::vector<Index>, 2> held;
      for (int axis = 0; axis < 2; ++axis) {
        for (Index sample = 0; sample < samples.nodes[axis].end; ++sample) {
          if (image[axis].Holds(nearest[axis][sample])) {
            held[axis].push_back(sample);
          }
        }
      }
      for (const Index j : held[1]) {
        for (const Index i : held[0]) {
          const double height =
              heights.At(nearest[0][i] - image.columns.begin, nearest[1][j] - image.rows.begin);
          if (!std::isnan(height)) {
            samples.Row(j)[i] = static_cast<float>(height - middle);
          }
        }
      }
    }
  }
}

void CoarseHeights::Share(const Communicator& communicator) {
  struct Sample {
    std::uint32_t place;
    float height;
  };
  std::vector<Sample> mine;
  for (std::size_t place = 0; communicator.size > 1 && place < samples.values.size(); ++place) {
    if (!std::isnan(samples.values[place])) {
      mine.push_back({static_cast<std::uint32_t>(place), samples.values[place]});
    }
  }
  for (const Sample& sample : GatherRecords(mine, communicator.gather)) {
    samples.values[sample.place] = sample.height;
  }
  const CellShape shape(lattice, ground, north);
  octaves.emplace(samples, -1, [&](double row) {
    return shape.StretchAt(static_cast<double>(first[1]) + std::ldexp(row, bits));
  });
  samples = {};
}

double CoarseHeights::PlaceOf(const Grid& other, int axis, double node) const {
  return std::ldexp(NodeOn(lattice, other, axis, node) - static_cast<double>(first[axis]), -bits);
}

} // namespace hillshade
