"""The fork server's first import, as `warm` is its last. Loading libraries leaves no garbage."""

import gc

gc.disable()
