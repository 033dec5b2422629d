"""The steps, in the order in which they are offered."""

from hexsight.teaching.charts import ChartsPage
from hexsight.teaching.counters import CountersPage
from hexsight.teaching.map import MapPage
from hexsight.teaching.module import ModulePage
from hexsight.teaching.page import Page
from hexsight.teaching.readiness import ReadinessPage
from hexsight.teaching.sharing import SharingPage
from hexsight.teaching.terrain import TerrainPage

PAGES: tuple[type[Page], ...] = (MapPage, ModulePage, TerrainPage, CountersPage, ChartsPage, ReadinessPage, SharingPage)
