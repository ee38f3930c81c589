<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <!-- OpenDataFile takes the first willing reader in the order of their names. -->
    <HillshadeSourceProxy name="AUgridTerrainReader" label="UGRID Terrain Reader" class="vtkUgridTerrainReader">
      <Documentation short_help="Read a UGRID mesh, with its terrain.">
        Gives the mesh of ParaView's UGRID reader every variable on its nodes and faces, their units
        and the CRS.
      </Documentation>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
      </StringVectorProperty>
      <HillshadeDoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
      </HillshadeDoubleVectorProperty>
      <Hints>
        <RepresentationType view="RenderView" type="Hillshade"/>
        <ReaderFactory file_description="UGRID Terrain Files" extensions="nc nc4 NC NC4"/>
      </Hints>
    </HillshadeSourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
