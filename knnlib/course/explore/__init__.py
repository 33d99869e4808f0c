"""Figures with controls. Each is one call; most take your own `X` and `y`.

`explorer.py` is what they all share, with `view.js` as its half in the browser. `controls.py`
describes their sliders and menus, and `every_k.py` has predictions ready before a slider asks.
Each of the other files holds the explorers that are imported from it below.
"""

from .controls import Control
from .curves import bias_variance, linear, regression
from .editing import Playground as playground
from .explorer import WIDGET, Explorer
from .indexes import shortcuts
from .maps import Compare as compare
from .maps import choosing_k, regions, scaling
from .sampling import folds, samples
from .spaces import dimensions, distance
from .texts import meaning
from .thresholds import threshold
from .votes import neighbors, weights
