"""No trace or Python state holds a read-only property, and each replays."""
import re
from xml.etree import ElementTree

import hillshade
import numpy as np
from paraview import servermanager, simple, smstate, smtrace

import rasters
import support
from las_files import HAS_READER, scattered, write_las
from pictures import ViewCase

TRACE = servermanager.vtkSMTrace
MODES = (TRACE.RECORD_ALL_PROPERTIES, TRACE.RECORD_MODIFIED_PROPERTIES,
         TRACE.RECORD_USER_MODIFIED_PROPERTIES)
INTERNAL_PROPERTY = """<ServerManagerConfiguration><ProxyGroup name="lookup_tables">
  <Extension name="PVLookupTable">
    <IntVectorProperty name="Hidden" is_internal="1" number_of_elements="1" default_values="0"/>
  </Extension></ProxyGroup></ServerManagerConfiguration>"""


def read_only_properties():
    """Of every proxy of the plugin."""
    for folder in ("Filters", "IO", "Representations", "Plugin"):
        for path in (support.ROOT / folder).rglob("*.xml*"):
            for tag in re.findall(r'<[^<>]*information_only="1"[^<>]*?(?=/?>)', path.read_text()):
                yield ElementTree.fromstring(re.sub(r"@\w+@", "", tag) + "/>")


class Traces(ViewCase):
    def test_every_read_only_property_is_of_a_class_that_traces_skip(self):
        self.assertEqual([element.get("name") for element in read_only_properties()
                          if not element.tag.startswith("Hillshade")], [])

    def look(self):
        self.look_down(500000, 4099300, 3)
        return self.picture()

    def edit(self, proxy, **properties):
        """As a panel does, with the frames that may be drawn meanwhile."""
        item = smtrace.PropertiesModified(proxy.SMProxy)
        support.configure(proxy, **properties)
        simple.Render(self.view)
        proxy.UpdatePropertyInformation()
        item.finalize()

    def test_each_mode(self):
        path = str(rasters.make(self.folder / "dem.tif", rasters.heights()))
        names = "|".join(element.get("name") for element in read_only_properties())
        for mode in MODES:
            support.clear_pipeline()
            tracer = smtrace.start_trace()
            tracer.SetPropertiesToTraceOnCreate(mode)
            tracer.SetFullyTraceSupplementalProxies(mode == TRACE.RECORD_ALL_PROPERTIES)
            dem = simple.TerrainReader(FileName=path)
            self.edit(simple.Show(dem, self.view), HillshadeSunTime="2026-06-21T15:00")
            simple.Hide(dem, self.view)
            for source, properties in (
                    (simple.TerrainTextureCoordinates(dem), {"NoDataValue": [3]}),
                    (simple.PointCloudLighting(dem), {"SunAzimuth": 10}),
                    (simple.Hillshade(dem), {"SunAzimuth": 100, "EqualizeColors": 1})):
                simple.Show(source, self.view)
                self.edit(source, **properties)
                simple.Hide(source, self.view)
            simple.Show(source, self.view)
            options = servermanager.ProxyManager().NewProxy("pythontracing", "PythonStateOptions")
            options.GetProperty("PropertiesToTraceOnCreate").SetElement(0, mode)
            scripts = [smtrace.stop_trace(), smstate.get_state(options)]
            before = self.look()
            # The last mode is not offered for states.
            for script in scripts[:1 if mode == MODES[-1] else 2]:
                with self.subTest(mode=mode, state=script is scripts[1]):
                    self.assertNotRegex(script, rf"\b(Hillshade)?({names}) ?=")
                    np.testing.assert_allclose(self.replay(script), before, atol=1)

    def test_an_edit_that_makes_a_colour_map(self):
        # As ParaView 5.13 has.
        self.assertTrue(servermanager.ProxyManager().GetProxyDefinitionManager(
            ).LoadConfigurationXMLFromString(INTERNAL_PROPERTY))
        path = str(rasters.make(self.folder / "dem.tif", rasters.heights()))
        self.expect_trace_and_state(
            lambda: self.edit(self.show(rasters.reader(path)), HillshadeColorBySlope=1))

    def test_show_is_traced_with_its_settings(self):
        dem = str(rasters.make(self.folder / "dem.tif", rasters.heights()))
        cloud = write_las(self.folder / "a.las", scattered(900) - [300, 800, 0],
                          intensity=np.arange(900))
        for path, settings in ((dem, {"Style": "Igor"}),
                               (cloud, {"ColorArray": "Intensity"}))[:1 + HAS_READER]:
            support.clear_pipeline()
            self.expect_trace_and_state(lambda: hillshade.show(path, view=self.view, **settings))


support.main()
