"""The course as a static website, on which Python runs in the reader's browser.

- `book`: put the site together. Start here
- `chapters`: a lesson as a page
- `packing`: a lesson as the browser's Python gets it
- `in_browser`: the code that runs there, which is why this file imports nothing
- `runtime`: fetch Pyodide and NumPy
- `licences`: the notices that the site carries
- `serving`: try the site on this computer

`assets/` holds templates, and `static/` the scripts and the style of every page.
"""
