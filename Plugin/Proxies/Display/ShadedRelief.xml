<ServerManagerConfiguration>
  <ProxyGroup name="misc">
    <Proxy name="ShadedRelief" class="vtkSMShadedRelief" processes="client">
      <Documentation>What the Shaded Relief button does, for scripts.</Documentation>
      <ProxyProperty name="Display" command="SetDisplay" argument_type="SMProxy">
        <Documentation>The display of a grid or a surface.</Documentation>
      </ProxyProperty>
      <ProxyProperty name="View" command="SetView" argument_type="SMProxy">
        <Documentation>The render view that shows it.</Documentation>
      </ProxyProperty>
      <Property name="Apply" command="Apply">
        <Documentation>Turns the display into shaded relief, with a plain legend, and aims the
          view's camera at it.</Documentation>
      </Property>
    </Proxy>
  </ProxyGroup>
</ServerManagerConfiguration>
