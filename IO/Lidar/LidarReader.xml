<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <InUseProxy name="LidarReader" label="Lidar Reader" class="vtkLidarReader">
      <Documentation short_help="Read lidar points.">
        Reads LAS, LAZ and COPC files as one cloud, with the arrays Elevation, Classification,
        Intensity, ReturnNumber and, where there are any, Colors.
      </Documentation>
      <StringVectorProperty name="FileName" command="AddFileName" clean_command="RemoveAllFileNames"
                            number_of_elements="1" repeat_command="1" animateable="0"
                            panel_visibility="advanced">
        <FileListDomain name="files"/>
        <Documentation>The file to read, or a list of tiles.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="Classes" command="AddClass" clean_command="RemoveAllClasses"
                         repeat_command="1" number_of_elements="0"
                         number_of_elements_per_command="1" animateable="0">
        <Documentation>The classes to keep, such as 2 for the ground and 6 for buildings. With none
          listed, all are kept but noise, which is 7 and 18.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="KeepWithheld" command="SetKeepWithheld" number_of_elements="1"
                         default_values="0" animateable="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Also keeps the points that the file marks as not to be used.</Documentation>
      </IntVectorProperty>
      <HillshadeStringVectorProperty name="InUse" label="In Use" command="GetInUse"
                                     information_only="1" number_of_elements="1"
                                     panel_visibility="default" si_class="vtkSIStringVectorProperty">
        <SimpleStringInformationHelper/>
        <Documentation>The CRS that the last update found, and what it inferred or left
          out.</Documentation>
      </HillshadeStringVectorProperty>
      <Hints>
        <RepresentationType view="RenderView" type="Hillshade"/>
      </Hints>
    </InUseProxy>

    <!-- As for the Terrain Reader, this name precedes those of ParaView's own readers. -->
    <InUseProxy name="ALidarReader" label="Lidar Reader" class="vtkLidarReader"
                       base_proxygroup="sources" base_proxyname="LidarReader">
      <Hints>
        <RepresentationType view="RenderView" type="Hillshade"/>
        <ReaderFactory file_description="Lidar Files" extensions="las laz LAS LAZ"/>
      </Hints>
    </InUseProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
