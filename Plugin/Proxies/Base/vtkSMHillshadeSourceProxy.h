#ifndef vtkSMHillshadeSourceProxy_h
#define vtkSMHillshadeSourceProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkClientServerStream.h>
#include <vtkSMSourceProxy.h>

/// The client side of any reader or filter of the plugin.
///
/// One that fails gives an empty output, with which ParaView's own writers would replace a good
/// file. So such a writer is disconnected before it can run.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeSourceProxy : public vtkSMSourceProxy {
public:
  static vtkSMHillshadeSourceProxy* New();
  vtkTypeMacro(vtkSMHillshadeSourceProxy, vtkSMSourceProxy);

protected:
  vtkSMHillshadeSourceProxy() = default;

  void AddConsumer(vtkSMProperty* property, vtkSMProxy* consumer) override;

  /// The result of a method of the algorithm, on the server's first rank.
  template <class Result>
  Result Ask(const char* method) {
    Result result{};
    this->Call(method).GetArgument(0, 0, &result);
    return result;
  }

private:
  const vtkClientServerStream& Call(const char* method);
  void DisconnectIfFailed(vtkObject* writer, unsigned long, void*);
};

#endif
