"""A lesson's outputs and explorers as HTML that needs no kernel, for slides and the site.

- `outputs`: run a built lesson again, and give each cell's outputs
- `frames`: draw an explorer at every setting, for `assets/slider.js` to play
"""

from .frames import recorded
from .outputs import Replayed, in_parallel, replay
