#pragma once

#include <vtkSMProxy.h>
#include <vtkWeakPointer.h>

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

} // namespace hillshade
