"""The course in a browser, with nothing to install.

downloads  Python for a browser, fetched once and pinned by `pins.json`
runtime    those files and teachkit itself, cut down and laid out for a site
lite       JupyterLite, on the same runtime
stamp      marks a notebook with its cells as given, to tell a reader's work from them later
site       what `export --live` adds to the pages
page/      the scripts that bring a page to life
inside/    the Python that runs only there
"""
