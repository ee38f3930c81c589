#include "Core/Occlusion/Sweep.h"

#include "Core/Occlusion/Walker.h"
#include "Core/Ranks/AllToAll.h"

#include <map>
#include <mutex>

namespace hillshade {
namespace {

/// A line that leaves one piece for another. The receiver needs its state as it is before `step`.
struct Handover {
  Index line;
  Index step;
  std::size_t receiver;
};

struct StateAddress {
  std::size_t sweep;
  std::size_t piece;
};

/// Runs one sweep on this rank's pieces. A message is a series of records: a line, a count, and
/// that many numbers from Tracker::Describe.
class Runner {
public:
  Runner(const Mosaic& all, const std::vector<PieceWithHalo>& mine, double zero, const Sweep& pass)
      : mosaic(all), paddedPieces(mine), datum(zero), sweep(pass), rays(pass.rays),
        region(pass.wanted), received(mine.size()) {
    Range& along = region[rays.Major()];
    const Range steps = {rays.Turned(along).begin - sweep.reach, rays.Turned(along).end};
    Range& across = region[1 - rays.Major()];
    const Range drift = rays.Crossed({-sweep.reach, 1}, {0, 1}).Grown(2);
    across = {across.begin + drift.begin, across.end + drift.end};
    along = rays.Turned(steps);
  }

  /// First pass: sweeps each piece to find the states of the lines that go on to other pieces.
  void FindStates(const Execution& execution) {
    for (Index from = mosaic.Mine().begin; from < mosaic.Mine().end; ++from) {
      for (std::size_t image = 0; image < mosaic.ImagesOf(from).size(); ++image) {
        std::vector<Handover> handovers;
        for (std::size_t to = 0; to < mosaic.Pieces().size(); ++to) {
          AddHandovers(from, image, to, handovers);
        }
        WriteStates(from, mosaic.ImagesOf(from)[image], std::move(handovers), execution);
      }
    }
  }

  void PostStates(std::size_t ownIndex, std::vector<Message<double, StateAddress>>& outgoing) {
    for (auto& [pieces, states] : messages) {
      outgoing.push_back(
          {mosaic.Pieces()[pieces.second].rank, {ownIndex, pieces.second}, std::move(states)});
    }
  }

  void ReceiveStates(std::size_t piece, const std::vector<double>& states) {
    auto& all = received[piece - mosaic.Mine().begin];
    all.insert(all.end(), states.begin(), states.end());
  }

  bool Answer(std::size_t index, const Execution& execution) const {
    const PieceWithHalo& padded = paddedPieces[index];
    const Box wanted = padded.Nodes() & sweep.wanted;
    if (wanted.Empty()) {
      return true;
    }
    const Course course(rays, wanted);
    const Range lines = rays.LinesThrough(course.steps, course.across);
    const std::vector<double>& states = received[index];
    return ForEachBundle(lines, index, padded.Nodes(), execution,
                         [&](Walker& walker, const Range& own) {
                           const Range bundle = {own.begin - 1, own.end};
                           Tracker& tracker = walker.Start(bundle);
                           for (std::size_t at = 0; at < states.size();
                                at += 2 + static_cast<Index>(states[at + 1])) {
                             if (bundle.Holds(static_cast<Index>(states[at]))) {
                               tracker.Merge(static_cast<Index>(states[at]), states.data() + at + 2,
                                             static_cast<Index>(states[at + 1]));
                             }
                           }
                           walker.Answer(index, wanted);
                         });
  }

private:
  bool ForEachBundle(const Range& lines, std::size_t padded, const Box& image,
                     const Execution& execution,
                     const std::function<void(Walker&, const Range&)>& visit) const {
    const Index size =
        std::clamp<Index>(lines.Size() / execution.threads / 2, 256, Walker::BundleSize(rays));
    const Box ground = image & region;
    const Index count = (lines.Size() + size - 1) / size;
    return ParallelFor(
        count, ground.Size() / std::max<Index>(1, count), execution, [&]() -> Worker {
          const auto walker =
              std::make_shared<Walker>(sweep, paddedPieces[padded], datum, image, ground);
          return [&, walker](Index begin, Index end) {
            for (Index bundle = begin; bundle < end; ++bundle) {
              visit(*walker, Range{bundle * size, (bundle + 1) * size}.Moved(lines.begin) & lines);
            }
          };
        });
  }

  void AddHandovers(std::size_t from, std::size_t image, std::size_t to,
                    std::vector<Handover>& handovers) const {
    const Box sender = mosaic.ImagesOf(from)[image] & region;
    const Box& nodes = mosaic.Pieces()[to].nodes;
    if ((from == to && image == 0) || (nodes & sweep.wanted).Empty() ||
        (sender & nodes.Grown(sweep.reach)).Empty()) {
      return;
    }
    const Course given(rays, sender);
    const Course taken(rays, nodes & region);
    const Range lines = rays.LinesThrough(given.steps, given.across) &
                        rays.LinesThrough(taken.steps, taken.across.Grown(1));
    for (Index line = lines.begin; line < lines.end; ++line) {
      // From this step on, the receiver has the line's heights in its own halo.
      const Index entry = rays.StepsOf({line, line + 1}, taken.steps, taken.across.Grown(1)).begin -
                          sweep.nearSteps;
      const Range before = rays.StepsOf({line, line + 1}, given.steps, given.across) &
                           Range{entry - sweep.reach, entry};
      if (!before.Empty()) {
        handovers.push_back({line, before.end, to});
      }
    }
  }

  void WriteStates(std::size_t from, const Box& image, std::vector<Handover> handovers,
                   const Execution& execution) {
    if (handovers.empty()) {
      return;
    }
    std::sort(handovers.begin(), handovers.end(),
              [](const Handover& a, const Handover& b) { return a.step < b.step; });
    const auto [lowest, highest] =
        std::minmax_element(handovers.begin(), handovers.end(),
                            [](const Handover& a, const Handover& b) { return a.line < b.line; });
    const Course course(rays, image & region);
    std::mutex guard;
    ForEachBundle({lowest->line, highest->line + 1}, from - mosaic.Mine().begin, image,
                  {execution.threads, {}}, [&](Walker& walker, const Range& bundle) {
                    std::vector<Handover> due;
                    std::copy_if(
                        handovers.begin(), handovers.end(), std::back_inserter(due),
                        [&](const Handover& handover) { return bundle.Holds(handover.line); });
                    if (due.empty()) {
                      return;
                    }
                    const Tracker& tracker = walker.Start(bundle);
                    auto next = due.begin();
                    const auto write = [&](Index step) {
                      for (; next != due.end() && next->step <= step; ++next) {
                        const std::lock_guard lock(guard);
                        std::vector<double>& message = messages[{from, next->receiver}];
                        const std::size_t start = message.size() + 2;
                        message.insert(message.end(), {static_cast<double>(next->line), 0});
                        tracker.Describe(next->line, message);
                        message[start - 1] = static_cast<double>(message.size() - start);
                      }
                    };
                    const Range steps = {due.front().step - sweep.reach, due.back().step};
                    walker.Feed(steps & rays.StepsOf(bundle, course.steps, course.across), write);
                    write(steps.end);
                  });
  }

  const Mosaic& mosaic;
  const std::vector<PieceWithHalo>& paddedPieces;
  double datum;
  const Sweep& sweep;
  const Rays& rays;
  /// The wanted nodes and all the ground that can affect them.
  Box region;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> messages;
  std::vector<std::vector<double>> received;
};

} // namespace

bool RunSweeps(const Mosaic& mosaic, const std::vector<PieceWithHalo>& paddedPieces, double datum,
               const std::vector<Sweep>& sweeps, const Execution& execution) {
  std::vector<Runner> runners;
  mosaic.GetCommunicator().together([&] {
    for (const Sweep& sweep : sweeps) {
      runners.emplace_back(mosaic, paddedPieces, datum, sweep).FindStates(execution);
    }
  });
  // One exchange serves all the sweeps, of which a large map has thousands.
  std::vector<Message<double, StateAddress>> outgoing;
  for (std::size_t index = 0; index < runners.size(); ++index) {
    runners[index].PostStates(index, outgoing);
  }
  for (const auto& message : AllToAll(std::move(outgoing), mosaic.GetCommunicator())) {
    runners[message.label.sweep].ReceiveStates(message.label.piece, message.records);
  }
  bool finished = true;
  mosaic.GetCommunicator().together([&] {
    const auto total = static_cast<Index>(runners.size() * paddedPieces.size());
    Index done = 0;
    for (const Runner& runner : runners) {
      for (std::size_t padded = 0; padded < paddedPieces.size() && finished; ++padded) {
        finished = runner.Answer(padded, execution.Share(done++, total));
      }
    }
  });
  return finished;
}

} // namespace hillshade
