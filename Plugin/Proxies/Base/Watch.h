#pragma once

#include <vtkSMProxy.h>
#include <vtkWeakPointer.h>

#include <algorithm>
#include <vector>

namespace hillshade {

/// Observes one event of one proxy at a time.
class Watch {
public:
  Watch() = default;
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { Stop(); }

  template <class Owner>
  void Set(vtkSMProxy* proxy, unsigned long event, Owner* owner, void (Owner::*method)()) {
    if (proxy != watched) {
      Stop();
      watched = proxy;
      tag = proxy ? proxy->AddObserver(event, owner, method) : 0;
    }
  }

  vtkSMProxy* Watched() const { return watched; }

private:
  void Stop() {
    if (watched) {
      watched->RemoveObserver(tag);
    }
  }

  vtkWeakPointer<vtkSMProxy> watched;
  unsigned long tag = 0;
};

/// Observes any events of any objects for as long as it lives.
class Observations {
public:
  Observations() = default;
  Observations(const Observations&) = delete;
  Observations& operator=(const Observations&) = delete;
  ~Observations() {
    for (const auto& [subject, tag] : tags) {
      if (subject) {
        subject->RemoveObserver(tag);
      }
    }
  }

  template <class Owner, class Method>
  void Add(vtkObject* subject, unsigned long event, Owner* owner, Method method,
           float priority = 0) {
    tags.emplace_back(subject, subject->AddObserver(event, owner, method, priority));
  }

  bool Include(vtkObject* subject) const {
    return std::any_of(tags.begin(), tags.end(),
                       [&](const auto& tag) { return tag.first == subject; });
  }

private:
  std::vector<std::pair<vtkWeakPointer<vtkObject>, unsigned long>> tags;
};

} // namespace hillshade
