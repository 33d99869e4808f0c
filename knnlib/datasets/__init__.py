"""Bundled data, seeded generators, and a reader for a table of your own."""

from ..paths import DATA
from .bundled import load_auto_mpg, load_penguins, load_zoo
from .generated import make_clouds, wave
from .tables import read_table
from .texts import embed, load_clues, load_definitions
