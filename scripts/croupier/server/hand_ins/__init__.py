"""Hand-ins in a data folder: their zips, their uploads, and the processes that check and play them."""
