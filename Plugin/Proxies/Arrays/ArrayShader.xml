<ServerManagerConfiguration>
  <ProxyGroup name="misc">
    <!-- For hillshade.shade(). Each property lists settings: a name, then its value. -->
    <ArrayShaderProxy name="ArrayShader" class="vtkHillshade" processes="client">
      <StringVectorProperty name="Numbers" command="SetSetting" repeat_command="1"
          number_of_elements_per_command="2" element_types="2 1" panel_visibility="never"/>
      <StringVectorProperty name="Pairs" command="SetSetting" repeat_command="1"
          number_of_elements_per_command="3" element_types="2 1 1" panel_visibility="never"/>
      <StringVectorProperty name="Triples" command="SetSetting" repeat_command="1"
          number_of_elements_per_command="4" element_types="2 1 1 1" panel_visibility="never"/>
      <StringVectorProperty name="ListItems" command="AddToSetting" repeat_command="1"
          number_of_elements_per_command="2" element_types="2 1" panel_visibility="never"/>
      <StringVectorProperty name="Texts" command="SetTextSetting" repeat_command="1"
          number_of_elements_per_command="2" element_types="2 2" panel_visibility="never"/>
      <ProxyProperty name="ColorMap" command="SetColorMap" panel_visibility="never"/>
    </ArrayShaderProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
