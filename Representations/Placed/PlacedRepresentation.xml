<ServerManagerConfiguration>
  <ProxyGroup name="representations">
    <PVRepresentationProxy name="PlacedRepresentation" class="vtkPlacedRepresentation"
        si_class="vtkSISourceProxy" processes="client|renderserver|dataserver">
      <Documentation>Draws placed features where the view draws their terrain.</Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <InputArrayDomain name="arrays" attribute_type="any-except-field" optional="1"/>
      </InputProperty>
      <IntVectorProperty name="Visibility" command="SetVisibility" number_of_elements="1"
          default_values="1" panel_visibility="never">
        <BooleanDomain name="bool"/>
      </IntVectorProperty>
      <!-- ParaView's colouring takes this for granted. -->
      <StringVectorProperty name="Representation" number_of_elements="1" default_values="Placed"
          panel_visibility="never"/>
      <IntVectorProperty name="ForceUseCache" command="SetForceUseCache" number_of_elements="1"
          default_values="0" is_internal="1"/>
      <DoubleVectorProperty name="ForcedCacheKey" command="SetForcedCacheKey" number_of_elements="1"
          default_values="none" is_internal="1"/>

      <StringVectorProperty name="ColorArrayName" command="SetColorArray" number_of_elements="5"
          element_types="0 0 0 0 2" no_custom_default="1">
        <RepresentedArrayListDomain name="array_list" input_domain_name="arrays">
          <RequiredProperties><Property name="Input" function="Input"/></RequiredProperties>
        </RepresentedArrayListDomain>
      </StringVectorProperty>
      <ProxyProperty name="LookupTable" command="SetLookupTable" null_on_empty="1">
        <ProxyGroupDomain name="groups"><Group name="lookup_tables"/></ProxyGroupDomain>
      </ProxyProperty>
      <IntVectorProperty name="UseSeparateColorMap" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
      </IntVectorProperty>
      <DoubleVectorProperty name="DiffuseColor" command="SetSolidColor" number_of_elements="3"
          default_values="0.13 0.13 0.13">
        <DoubleRangeDomain name="range" min="0 0 0" max="1 1 1"/>
        <Documentation>The solid colour.</Documentation>
      </DoubleVectorProperty>
      <!-- ParaView's colour buttons, and so its traces, set both. -->
      <DoubleVectorProperty name="AmbientColor" number_of_elements="3"
          default_values="0.13 0.13 0.13"/>
      <PropertyGroup label="Coloring" panel_widget="ColorEditor" panel_visibility="default">
        <Property name="AmbientColor"/>
        <Property name="ColorArrayName"/>
        <Property name="DiffuseColor"/>
        <Property name="LookupTable"/>
        <Property name="UseSeparateColorMap"/>
      </PropertyGroup>
      <IntVectorProperty name="MapScalars" command="SetMapScalars" number_of_elements="1"
          default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>If off, an array of colours is shown as it is.</Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Opacity" command="SetOpacity" number_of_elements="1"
          default_values="1">
        <DoubleRangeDomain name="range" min="0" max="1"/>
        <Documentation>Of lines, markers and areas.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="FillOpacity" command="SetFillOpacity" number_of_elements="1"
          default_values="0.35">
        <DoubleRangeDomain name="range" min="0" max="1"/>
        <Documentation>Of areas on the ground. 0 leaves their outlines.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="LineWidth" command="SetLineWidth" number_of_elements="1"
          default_values="2">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>In pixels of the view. 0 draws no lines.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PointSize" command="SetPointSize" number_of_elements="1"
          default_values="7">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>In pixels of the view. 0 leaves the labels alone.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Marker" command="SetMarker" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Circle"/>
          <Entry value="1" text="Triangle"/>
          <Entry value="2" text="Square"/>
        </EnumerationDomain>
        <Documentation>The shape of points.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Styling">
        <Property name="Opacity"/>
        <Property name="FillOpacity"/>
        <Property name="LineWidth"/>
        <Property name="PointSize"/>
        <Property name="Marker"/>
      </PropertyGroup>

      <IntVectorProperty name="ShowLabels" command="SetShowLabels" number_of_elements="1"
          default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Labels the points, in their order, as far as there is room.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="LabelArray" command="SetLabelArray" number_of_elements="1"
          default_values="(default)">
        <ArrayListDomain name="array_list" input_domain_name="arrays" none_string="(default)">
          <RequiredProperties><Property name="Input" function="Input"/></RequiredProperties>
        </ArrayListDomain>
        <Hints><NoDefault/></Hints>
        <Documentation>The array of texts or numbers. The default is the one called name or label,
          if any.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="LabelFontFamily" command="SetLabelFontFamily" number_of_elements="1"
          default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Arial"/>
          <Entry value="1" text="Courier"/>
          <Entry value="2" text="Times"/>
          <Entry value="4" text="File"/>
        </EnumerationDomain>
      </IntVectorProperty>
      <StringVectorProperty name="LabelFontFile" command="SetLabelFontFile" number_of_elements="1"
          default_values=""/>
      <IntVectorProperty name="LabelFontSize" command="SetLabelFontSize" number_of_elements="1"
          default_values="13">
        <IntRangeDomain name="range" min="1"/>
      </IntVectorProperty>
      <DoubleVectorProperty name="LabelColor" command="SetLabelColor" number_of_elements="3"
          default_values="0.1 0.1 0.1">
        <DoubleRangeDomain name="range" min="0 0 0" max="1 1 1"/>
      </DoubleVectorProperty>
      <IntVectorProperty name="LabelBold" command="SetLabelBold" number_of_elements="1"
          default_values="1">
        <BooleanDomain name="bool"/>
      </IntVectorProperty>
      <IntVectorProperty name="LabelItalic" command="SetLabelItalic" number_of_elements="1"
          default_values="0">
        <BooleanDomain name="bool"/>
      </IntVectorProperty>
      <PropertyGroup label="Labels">
        <Property name="ShowLabels"/>
        <Property name="LabelArray"/>
      </PropertyGroup>
      <PropertyGroup label="Label Font" panel_widget="FontEditor">
        <Property name="LabelFontFamily" function="Family"/>
        <Property name="LabelFontFile" function="File"/>
        <Property name="LabelFontSize" function="Size"/>
        <Property name="LabelColor" function="Color"/>
        <Property name="LabelBold" function="Bold"/>
        <Property name="LabelItalic" function="Italics"/>
      </PropertyGroup>
    </PVRepresentationProxy>

    <ProfileChartProxy name="ProfileChartRepresentation" class="vtkXYChartRepresentation"
        base_proxygroup="representations" base_proxyname="XYChartRepresentation"
        processes="client|dataserver|renderserver" post_creation="SetChartTypeToLine"/>
  </ProxyGroup>
</ServerManagerConfiguration>
