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
      <IntVectorProperty name="Look" command="SetLook" number_of_elements="1" default_values="-1">
        <EnumerationDomain name="enum">
          <Entry value="-1" text="Auto"/>
          <Entry value="-2" text="Keep"/>
          <Entry value="0" text="Daylight"/>
          <Entry value="1" text="Evening"/>
          <Entry value="2" text="Swiss Atlas"/>
          <Entry value="3" text="Plain Grey"/>
        </EnumerationDomain>
        <Documentation>One of the dock's ready looks. Auto is Daylight for heights whose shading has
          not been chosen yet.</Documentation>
      </IntVectorProperty>
      <Property name="ApplyLook" command="ApplyLook">
        <Documentation>Gives the display the look, and changes nothing else.</Documentation>
      </Property>
      <Property name="Apply" command="Apply">
        <Documentation>Turns the display into shaded relief, with a plain legend, and aims the
          view's camera at it.</Documentation>
      </Property>
    </Proxy>
  </ProxyGroup>
</ServerManagerConfiguration>
